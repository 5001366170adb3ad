package io.cardtrail.service.domain;

/**
 * A change in who serves (kinds {@code failover}, {@code failback}, {@code hold} and {@code
 * release}: from and to are datacenters, or {@code none}), or in a datacenter's state (kind {@code
 * state}: from and to are states, and the reason starts with its name).
 *
 * @param at milliseconds since the epoch
 */
public record FailoverEvent(long at, String kind, String from, String to, String reason) {}
