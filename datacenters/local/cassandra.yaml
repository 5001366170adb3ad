# What differs when all nodes share one machine. `cardtrail up` adds ports, tokens and directories.

listen_address: 127.0.0.1
rpc_address: 127.0.0.1
num_tokens: 1
auto_bootstrap: false

# Every node holds every role (see LocalRoles), so one replica is enough to log in.
auth_read_consistency_level: LOCAL_ONE
auth_write_consistency_level: QUORUM

concurrent_reads: 16
concurrent_writes: 32
concurrent_counter_writes: 2
concurrent_materialized_view_writes: 2
concurrent_compactors: 1
native_transport_max_threads: 64
counter_cache_size: 0MiB
networking_cache_size: 32MiB
memtable_heap_space: 256MiB
memtable_offheap_space: 256MiB
commitlog_total_space: 1GiB
disk_access_mode: mmap
internode_compression: none
auto_snapshot: false
block_for_peers_timeout_in_secs: 0

# Cold JVMs that share a few cores can miss the default of 2 s.
write_request_timeout: 5s
# Hints replayed at full speed take the cores from requests. Catching up does not wait for them.
hinted_handoff_throttle: 128KiB
