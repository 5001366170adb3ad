package io.cardtrail.ops.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The one self-signed certificate that every member of a local cluster with TLS presents. */
record Certificates(Secrets secrets) {
  Path keyStore() {
    return secrets.dir().resolve("key.p12");
  }

  Path trustStore() {
    return secrets.dir().resolve("trust.p12");
  }

  Path pem() {
    return secrets.dir().resolve("certificate.pem");
  }

  String password() {
    return secrets.get(Secrets.STORE_PASSWORD).reveal();
  }

  void generate() {
    if (Files.exists(trustStore())) {
      return;
    }
    Disk.delete(keyStore());
    keytool(
        keyStore(),
        "-genkeypair",
        "-keyalg",
        "EC",
        "-validity",
        "3650",
        "-dname",
        "CN=Cardtrail local cluster",
        "-ext",
        "san=ip:" + Member.HOST + ",dns:localhost");
    keytool(keyStore(), "-exportcert", "-rfc", "-file", pem().toString());
    keytool(trustStore(), "-importcert", "-noprompt", "-file", pem().toString());
  }

  private void keytool(Path store, String... arguments) {
    List<String> command = new ArrayList<>(List.of(Installation.jdkTool("keytool")));
    command.addAll(List.of(arguments));
    command.addAll(List.of("-alias", "local", "-keystore", store.toString()));
    command.addAll(
        List.of("-storepass:file", secrets.dir().resolve(Secrets.STORE_PASSWORD).toString()));
    Tool.output("keytool", command);
  }
}
