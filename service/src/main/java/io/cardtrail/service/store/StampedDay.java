package io.cardtrail.service.store;

/** A day of one card, and the stamps that it bears. */
public record StampedDay(int day, Stamps stamps) {}
