package io.cardtrail.ops.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.ops.cluster.Member.Node;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapeTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 9})
  void portsAndTokensAreDistinctAndPortsStayInTheirHundred(int nodes) {
    Shape shape = new Shape(nodes, 20000);
    assertThat(shape.ports()).doesNotHaveDuplicates().allMatch(it -> it >= 20000 && it <= 20099);
    assertThat(shape.allNodes()).hasSize(2 * nodes).map(Node::token).doesNotHaveDuplicates();
  }

  @Test
  void aTargetIsADatacentersNodesOrOneMember() {
    Shape shape = new Shape(2, 20000, List.of("east", "west"), false);
    assertThat(shape.resolve("west")).map(Member::name).containsExactly("west-1", "west-2");
    assertThat(shape.resolve("east-2")).containsExactly(shape.node("east-2"));
    assertThat(shape.resolve("east-service")).containsExactly(shape.serviceOf("east"));
    assertThatThrownBy(() -> shape.resolve("east-3")).hasMessageContaining("east-1, east-2");
  }

  @Test
  void aMistakeNamesItsOption() {
    assertThatThrownBy(() -> new Shape(0, 20000)).hasMessageContaining("--nodes");
    assertThatThrownBy(() -> new Shape(1, 65500)).hasMessageContaining("--base-port");
    for (List<String> names : List.of(List.of("a"), List.of("a", "a"), List.of("a", "../b"))) {
      assertThatThrownBy(() -> new Shape(1, 20000, names, false))
          .hasMessageContaining("--datacenters");
    }
  }
}
