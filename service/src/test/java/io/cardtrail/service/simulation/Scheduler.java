package io.cardtrail.service.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Interleaves blocking code by a seed. A task has a thread, but only one thread runs at a time, and
 * a task gives way only at a {@link #step}.
 */
final class Scheduler {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "simulated task");
            thread.setDaemon(true);
            return thread;
          });

  /** Unwinds the tasks of a process that was killed. The core catches no error. */
  private static final class Killed extends Error {
    Killed() {
      super(null, null, false, false);
    }
  }

  /**
   * Work of one process.
   *
   * @param job what it does; also stands for the locks that it holds
   */
  record Label(String process, String job) {}

  private static final class Task {
    final Label label;
    final Semaphore turn = new Semaphore(0);
    boolean killed;
    boolean hurried;
    Throwable failure;

    Task(Label label) {
      this.label = label;
    }
  }

  private final Random random;
  private final Semaphore driverTurn = new Semaphore(0);
  private final List<Task> paused = new ArrayList<>();
  private Task running;

  Scheduler(Random random) {
    this.random = random;
  }

  /** Runs {@code work} until it ends or gives way. */
  void start(Label label, Runnable work) {
    Task task = new Task(label);
    THREADS.execute(
        () -> {
          try {
            task.turn.acquireUninterruptibly();
            work.run();
          } catch (RuntimeException | Error e) {
            task.failure = e instanceof Killed ? null : e;
          } finally {
            driverTurn.release();
          }
        });
    run(task);
  }

  /** A point at which other tasks may run. Outside a task it does nothing. */
  void step() {
    Task task = running;
    if (task == null || task.hurried || random.nextInt(4) != 0) {
      return;
    }
    paused.add(task);
    driverTurn.release();
    task.turn.acquireUninterruptibly();
    if (task.killed) {
      throw new Killed();
    }
  }

  boolean anyPaused(Predicate<Label> which) {
    return paused.stream().anyMatch(task -> which.test(task.label));
  }

  void resumeOne() {
    if (!paused.isEmpty()) {
      run(paused.remove(random.nextInt(paused.size())));
    }
  }

  void finish(Predicate<Label> which) {
    end(which, false);
  }

  void kill(Predicate<Label> which) {
    end(which, true);
  }

  private void end(Predicate<Label> which, boolean killed) {
    for (Task task : List.copyOf(paused)) {
      if (which.test(task.label)) {
        paused.remove(task);
        task.hurried = true;
        task.killed = killed;
        run(task);
      }
    }
  }

  private void run(Task task) {
    running = task;
    task.turn.release();
    try {
      if (!driverTurn.tryAcquire(2, TimeUnit.MINUTES)) {
        throw new IllegalStateException(task.label + " waits for a lock that a paused task holds");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
    running = null;
    if (task.failure instanceof Error error) {
      throw error;
    }
    if (task.failure instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
