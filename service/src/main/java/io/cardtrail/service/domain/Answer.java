package io.cardtrail.service.domain;

/**
 * A read's result and where it came from.
 *
 * @param peerLagMs writes made through another region this recently may be missing
 */
public record Answer<T>(T value, String datacenter, Mode mode, long peerLagMs) {}
