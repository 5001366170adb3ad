package io.cardtrail.service.domain;

/** What names a transaction: an id is unique within its card. */
public record CardId(String card, String id) {}
