<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <!-- The checkout's layout, so that the manual's paths hold for both. -->
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>*.md</include>
        <include>docs/**</include>
        <include>datacenters/**</include>
        <include>ops/**</include>
      </includes>
      <excludes>
        <exclude>*/pom.xml</exclude>
        <exclude>*/src/**</exclude>
        <exclude>*/target/**</exclude>
        <exclude>**/.cardtrail/**</exclude>
      </excludes>
    </fileSet>

    <!-- Three class paths: the service's, Cassandra's, and what the command adds to the service's. -->
    <fileSet>
      <directory>${project.basedir}/../service/target/dependency</directory>
      <outputDirectory>lib/service</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../datacenters/target/dependency</directory>
      <outputDirectory>lib/datacenters</outputDirectory>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${project.basedir}/../service/target/cardtrail-service-${project.version}.jar</source>
      <outputDirectory>lib/service</outputDirectory>
    </file>
    <file>
      <source>${project.basedir}/../datacenters/target/cardtrail-datacenters-${project.version}.jar</source>
      <outputDirectory>lib/datacenters</outputDirectory>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib/ops</outputDirectory>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <excludes>
        <exclude>io.cardtrail:cardtrail-service</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
