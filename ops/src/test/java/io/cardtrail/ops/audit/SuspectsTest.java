package io.cardtrail.ops.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.cardtrail.service.domain.Version;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SuspectsTest {
  private final List<Finding> confirmed = new ArrayList<>();
  private final Suspects suspects =
      new Suspects(Duration.ZERO, (check, findings) -> confirmed.addAll(findings));

  @Test
  void oneWriteInFlightAfterAnotherIsNoFault() {
    judge(missingIds(5), missingIds(6));
    assertThat(confirmed).isEmpty();
  }

  @Test
  void writesInFlightDoNotHideOlderDamageOnTheirDay() {
    judge(missingIds(5, 1), missingIds(6, 1, 7));
    assertThat(confirmed).extracting(Finding::subject).containsExactly("id t1");
  }

  private void judge(List<Finding> firstLook, List<Finding> secondLook) {
    suspects.add(new Suspects.Check("card", () -> secondLook, false), firstLook);
    suspects.judgeAll();
  }

  private static List<Finding> missingIds(long... recordedAts) {
    Findings findings = new Findings("dc1", "card");
    for (long recordedAt : recordedAts) {
      findings.ofId(Fault.ID_WRONG, "t" + recordedAt, new Version(0, 0, recordedAt));
    }
    return findings.list();
  }
}
