package io.cardtrail.ops.drill;

import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Chooses each request of a drill: new writes, retries and reads, through both regions. */
final class Traffic {
  private static final int BATCH_SIZE = 5;

  private final List<Client> clients;
  private final Payments payments;
  private final Random random;
  private final Queue<Payment> unanswered = new ConcurrentLinkedQueue<>();
  private final Queue<LongConsumer> twins = new ConcurrentLinkedQueue<>();
  private volatile boolean contesting;

  Traffic(List<Client> clients, String cardPrefix, long seed) {
    this.clients = clients;
    random = new Random(seed);
    payments = new Payments(cardPrefix, random);
  }

  /** Whether some ids go to both regions at once, with the same and with different content. */
  void contest(boolean on) {
    contesting = on;
  }

  /** The next request, to be run with the time at which it was due. */
  synchronized LongConsumer next() {
    LongConsumer twin = twins.poll();
    if (twin != null) {
      return twin;
    }
    int side = random.nextInt(2);
    Client client = clients.get(side);
    int percent = payments.isEmpty() ? 0 : random.nextInt(100);
    if (percent < 30) {
      Payment payment = payments.next();
      if (contesting && random.nextInt(4) == 0) {
        Payment second = random.nextBoolean() ? payment : payments.rivalOf(payment);
        if (!second.equals(payment)) {
          clients.forEach(each -> each.expectClash(payment));
        }
        twins.add(write(clients.get(1 - side), second, false));
      }
      return write(client, payment, false);
    } else if (percent < 33) {
      return write(client, payments.next(), true);
    } else if (percent < 35) {
      return batch(side);
    } else if (percent < 45) {
      Payment failed = unanswered.poll();
      return write(client, failed == null ? payments.earlier() : failed, false);
    }
    Payment earlier = payments.earlier();
    return percent < 90
        ? due -> client.readCard(earlier.card(), due)
        : due -> client.lookUp(earlier, due);
  }

  /** A batch of new payments for the region at this place in the list of clients. */
  synchronized LongConsumer batch(int side) {
    List<Payment> batch = Stream.generate(payments::next).limit(BATCH_SIZE).toList();
    return due -> unanswered.addAll(clients.get(side).writeBatch(batch, due));
  }

  private LongConsumer write(Client client, Payment payment, boolean async) {
    return due -> {
      if (!client.write(payment, async, due)) {
        unanswered.add(payment);
      }
    };
  }
}
