package io.cardtrail.service;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the directions in which the service's packages may depend. */
class ArchitectureTest {
  private static final String ROOT = "io.cardtrail.service.";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.cardtrail.service");

  /** Every package may also use {@code domain}. Only {@code app} is missing: it may use all. */
  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          entry("domain", ""),
          entry("json", ""),
          entry("concurrent", ""),
          entry("console", ""),
          entry("ledger", ""),
          entry("store", ""),
          entry("store.cassandra", "store"),
          entry("failover", "store"),
          entry("journal", "json concurrent"),
          entry("features", "json"),
          entry("history", "store failover journal features json"),
          entry("ingest", "store failover journal history concurrent"),
          entry("engine", "store failover journal history ingest ledger"),
          entry("latency", "ledger"),
          entry("http", "ledger latency json"));

  @Test
  void everyPackageHasItsPlace() {
    assertThat(
            CLASSES.stream()
                .map(type -> type.getPackageName().substring(ROOT.length()))
                .filter(name -> !name.equals("app")))
        .hasSameElementsAs(MAY_USE.keySet());
  }

  @Test
  void packagesDependOneWay() {
    MAY_USE.forEach(
        (name, others) -> {
          String[] allowed =
              Splitter.on(' ')
                  .omitEmptyStrings()
                  .splitToStream(name + " domain " + others)
                  .map(ROOT::concat)
                  .toArray(String[]::new);
          classes()
              .that()
              .resideInAPackage(ROOT + name)
              .should()
              .onlyDependOnClassesThat(
                  resideInAnyPackage(allowed).or(resideOutsideOfPackage(ROOT + ".")))
              .check(CLASSES);
        });
  }

  @Test
  void theDomainNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage(ROOT + "domain")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(ROOT + "domain", "java..", "javax.crypto..", "org.jspecify..")
        .check(CLASSES);
  }

  @Test
  void eachTechnologyStaysInItsPackages() {
    confine("com.datastax..", "store.cassandra");
    confine("java.sql..", "journal");
    confine("org.eclipse.jetty..", "http", "app");
    confine("io.dropwizard..", "http", "app", "latency", "console");
  }

  private static void confine(String library, String... packages) {
    noClasses()
        .that()
        .resideOutsideOfPackages(Arrays.stream(packages).map(ROOT::concat).toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CLASSES);
  }
}
