<!-- Local nodes log to standard output, which `cardtrail up` sends to NODE/output.log. -->
<configuration>
  <appender name="OUT" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS,UTC} %-5level [%thread] %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="org.apache.cassandra.db" level="WARN"/>
  <logger name="org.apache.cassandra.config" level="WARN"/>
  <logger name="org.apache.cassandra.locator" level="WARN"/>
  <root level="${cardtrail.log:-INFO}">
    <appender-ref ref="OUT"/>
  </root>
</configuration>
