package io.cardtrail.service.app;

import com.google.common.base.Throwables;
import io.cardtrail.service.console.Console;
import io.cardtrail.service.http.Front;
import io.cardtrail.service.latency.StatusMetrics;
import io.dropwizard.configuration.ConfigurationFactory;
import io.dropwizard.configuration.ConfigurationSourceProvider;
import io.dropwizard.core.Application;
import io.dropwizard.core.cli.Cli;
import io.dropwizard.core.cli.ServerCommand;
import io.dropwizard.core.setup.Bootstrap;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.lifecycle.AutoCloseableManager;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.Path;
import net.sourceforge.argparse4j.inf.Namespace;

/** The service. Its arguments are {@code server CONFIG}. */
public class CardtrailService extends Application<ServiceConfiguration> {
  public static void main(String[] args) throws Exception {
    new CardtrailService().run(args);
  }

  @Override
  public String getName() {
    return "cardtrail";
  }

  @Override
  public void initialize(Bootstrap<ServiceConfiguration> bootstrap) {
    bootstrap.setConfigurationFactoryFactory((type, validator, mapper, prefix) -> new FromFile());
  }

  @Override
  public void run(ServiceConfiguration configuration, Environment environment) {
    Front.Settings front = configuration.front();
    configuration.server().requireReadableStores();
    Core core = Core.start(configuration.core(), environment.metrics());
    // Jetty stops this after its last request has been answered.
    environment.lifecycle().manage(new AutoCloseableManager(core));

    Front.install(environment, front, core.ledger(), core.operations());
    StatusMetrics.register(environment.metrics(), core.operations()::status);
    Health.install(environment, core.operations()::status);
    Console.install(environment);
  }

  @Override
  protected void addDefaultCommands(Bootstrap<ServiceConfiguration> bootstrap) {
    bootstrap.addCommand(
        new ServerCommand<>(this) {
          @Override
          public void onError(Cli cli, Namespace arguments, Throwable failure) {
            if (failure instanceof IllegalArgumentException) {
              cli.getStdErr().println(arguments.getString("file") + ": " + failure.getMessage());
            } else if (failure instanceof Core.CannotStart) {
              cli.getStdErr().println(failure.getMessage());
            } else if (Throwables.getRootCause(failure) instanceof BindException cause) {
              Throwable naming =
                  Throwables.getCausalChain(failure).stream()
                      .filter(IOException.class::isInstance)
                      .findFirst()
                      .orElse(failure);
              cli.getStdErr().println(naming.getMessage() + ": " + cause.getMessage());
            } else {
              super.onError(cli, arguments, failure);
            }
          }
        });
  }

  private static final class FromFile implements ConfigurationFactory<ServiceConfiguration> {
    @Override
    public ServiceConfiguration build(ConfigurationSourceProvider unused, String path) {
      return ConfigurationFile.read(Path.of(path));
    }

    @Override
    public ServiceConfiguration build() {
      throw new IllegalStateException("Name a configuration file: server CONFIG");
    }
  }
}
