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
  </fileSets>

  <!-- Three class paths: the service's, Cassandra's, and what the command adds to the service's. -->
  <moduleSets>
    <moduleSet>
      <useAllReactorProjects>true</useAllReactorProjects>
      <includes>
        <include>io.cardtrail:cardtrail-service</include>
      </includes>
      <binaries>
        <outputDirectory>lib/service</outputDirectory>
        <unpack>false</unpack>
      </binaries>
    </moduleSet>
    <moduleSet>
      <useAllReactorProjects>true</useAllReactorProjects>
      <includes>
        <include>io.cardtrail:cardtrail-datacenters</include>
      </includes>
      <binaries>
        <outputDirectory>lib/datacenters</outputDirectory>
        <unpack>false</unpack>
      </binaries>
    </moduleSet>
  </moduleSets>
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
