package io.cardtrail.service.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent changes share one transaction and one disk sync. The first caller commits all
 * that are waiting, then hands the lead to the first who came meanwhile.
 */
final class GroupCommit {
  private enum Turn {
    WAITING,
    LEADING,
    DONE
  }

  private static final class Change {
    final Consumer<Database> work;
    final Thread caller = Thread.currentThread();
    volatile Turn turn = Turn.WAITING;
    @Nullable RuntimeException failure;

    Change(Consumer<Database> work) {
      this.work = work;
    }

    void give(Turn next) {
      turn = next;
      LockSupport.unpark(caller);
    }
  }

  private final Database database;
  private List<Change> waiting = new ArrayList<>();
  private boolean led;

  GroupCommit(Database database) {
    this.database = database;
  }

  /** Returns once the change is on disk. If one change of a group fails, all do. */
  void commit(Consumer<Database> work) {
    Change own = new Change(work);
    enqueue(own);
    boolean interrupted = false;
    while (own.turn == Turn.WAITING) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    if (own.turn == Turn.LEADING) {
      lead();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (own.failure != null) {
      throw own.failure;
    }
  }

  private void lead() {
    List<Change> group = takeWaiting();
    boolean committed = false;
    RuntimeException failure = null;
    try {
      database.atomically(() -> group.forEach(change -> change.work.accept(database)));
      committed = true;
    } catch (RuntimeException e) {
      failure = e;
    } finally {
      passLead();
      if (!committed && failure == null) {
        failure = new IllegalStateException("the journal's commit broke off");
      }
      for (Change change : group) {
        change.failure = failure;
        change.give(Turn.DONE);
      }
    }
  }

  private synchronized void enqueue(Change change) {
    waiting.add(change);
    if (!led) {
      led = true;
      change.turn = Turn.LEADING;
    }
  }

  private synchronized List<Change> takeWaiting() {
    List<Change> group = waiting;
    waiting = new ArrayList<>();
    return group;
  }

  private synchronized void passLead() {
    led = !waiting.isEmpty();
    if (led) {
      waiting.get(0).give(Turn.LEADING);
    }
  }
}
