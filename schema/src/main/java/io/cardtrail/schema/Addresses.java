package io.cardtrail.schema;

import com.datastax.oss.driver.api.core.addresstranslation.AddressTranslator;
import com.datastax.oss.driver.api.core.config.DriverOption;
import com.datastax.oss.driver.api.core.context.DriverContext;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Applies a datacenter's {@code addresses}. Public because the driver creates it by its name. */
public final class Addresses implements AddressTranslator {
  /** Advertised and reachable addresses in turn, as the driver's maps cannot have dotted keys. */
  static final DriverOption PAIRS = () -> "advanced.address-translator.pairs";

  private static final Pattern HOST_AND_PORT =
      Pattern.compile("([\\w.-]+|\\[[0-9A-Fa-f:.]+]):([1-9][0-9]{0,4})");
  private static final int MAX_PORT = 65_535;

  private final Map<InetSocketAddress, InetSocketAddress> reachable = new HashMap<>();

  public Addresses(DriverContext context) {
    List<String> pairs = context.getConfig().getDefaultProfile().getStringList(PAIRS);
    for (int i = 0; i < pairs.size(); i += 2) {
      reachable.put(resolve(pairs.get(i)), resolve(pairs.get(i + 1)));
    }
  }

  @Override
  public InetSocketAddress translate(InetSocketAddress advertised) {
    return reachable.getOrDefault(advertised, advertised);
  }

  @Override
  public void close() {}

  /** Reads {@code host:port} without asking DNS. */
  static InetSocketAddress parse(String address) {
    Matcher parts = HOST_AND_PORT.matcher(String.valueOf(address));
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > MAX_PORT) {
      throw new IllegalArgumentException(
          "cassandra.datacenters: \"" + address + "\" is not host:port, such as 10.0.0.1:9042");
    }
    return InetSocketAddress.createUnresolved(parts.group(1), Integer.parseInt(parts.group(2)));
  }

  static InetSocketAddress resolve(String address) {
    InetSocketAddress parsed = parse(address);
    return new InetSocketAddress(parsed.getHostString(), parsed.getPort());
  }
}
