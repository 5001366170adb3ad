package io.cardtrail.service.app;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import io.dropwizard.jackson.Jackson;
import io.dropwizard.util.DataSize;
import io.dropwizard.util.Duration;
import io.dropwizard.validation.BaseValidator;
import jakarta.validation.ConstraintViolation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a service's YAML. A mistake is an {@link IllegalArgumentException} of one line.
 * Dropwizard's own reader is not used because its errors quote the file, secrets included, and
 * because it fills in variables before parsing, where a {@code #} in a password starts a comment.
 */
public final class ConfigurationFile {
  private final ObjectMapper yaml =
      Jackson.newObjectMapper(new YAMLFactory())
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
  private final Substitution substitution;

  ConfigurationFile(Map<String, String> environment) {
    this.substitution = new Substitution(environment);
  }

  public static ServiceConfiguration read(Path file) {
    return new ConfigurationFile(System.getenv()).parse(Substitution.textOf(file));
  }

  ServiceConfiguration parse(String text) {
    ServiceConfiguration configuration;
    try {
      JsonNode tree = treeOf(text);
      if (tree == null || !tree.isObject()) {
        throw new IllegalArgumentException("the file holds no settings");
      }
      configuration = yaml.treeToValue(substitution.apply(tree), ServiceConfiguration.class);
    } catch (JsonMappingException e) {
      throw new IllegalArgumentException(explain(e), e);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new IllegalArgumentException(
          "the YAML is not valid, or repeats a setting"
              + (at == null ? "" : ", near line " + at.getLineNr()),
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (ConstraintViolation<?> broken : BaseValidator.newValidator().validate(configuration)) {
      throw new IllegalArgumentException(broken.getPropertyPath() + " " + broken.getMessage());
    }
    configuration.quietenLibraries();
    return configuration;
  }

  /** Only plain integers become numbers. YAML would turn a secret such as 0123 into 83. */
  private @Nullable JsonNode treeOf(String text) throws IOException {
    try (JsonParser parser = yaml.createParser(text);
        TokenBuffer tokens = new TokenBuffer(parser)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken().isNumeric() && !parser.getText().matches("0|[1-9][0-9]*")) {
          tokens.writeString(parser.getText());
        } else {
          tokens.copyCurrentEvent(parser);
        }
      }
      return yaml.readTree(tokens.asParser());
    }
  }

  private static String explain(JsonMappingException mistake) {
    String setting =
        mistake.getPath().stream()
            .map(step -> step.getFieldName() == null ? "" + step.getIndex() : step.getFieldName())
            .collect(joining("."));
    if (mistake instanceof UnrecognizedPropertyException) {
      return setting + " is not a known setting";
    }
    if (mistake instanceof InvalidTypeIdException) {
      return setting + " needs a known type";
    }
    Class<?> wanted = wantedType(mistake);
    if (wanted == DataSize.class) {
      return setting + " must be a size, like 384MiB";
    }
    if (wanted == Duration.class) {
      return setting + " must be a duration, like 120ms";
    }
    if (mistake instanceof ValueInstantiationException
        && mistake.getCause() instanceof IllegalArgumentException rule) {
      return String.valueOf(rule.getMessage());
    }
    return setting + " has the wrong kind of value";
  }

  private static @Nullable Class<?> wantedType(JsonMappingException mistake) {
    if (mistake instanceof ValueInstantiationException failed) {
      return failed.getType().getRawClass();
    }
    return mistake instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
  }
}
