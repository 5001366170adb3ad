package io.cardtrail.service.domain;

import java.util.List;

/** An id that was accepted with more than one content. Only {@code kept} counts. */
public record Conflict(String card, String id, Recorded kept, List<Recorded> setAside) {}
