# From the repository's root: docker build -f deploy/Dockerfile -t tagyard .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 ./tagyard --version

FROM eclipse-temurin:17-jre
RUN useradd --system --uid 10001 tagyard && install -d -o tagyard /data
COPY --from=build /src/app-vertx/target/lib /opt/tagyard/lib
COPY --from=build /src/app-vertx/target/tagyard.jar /opt/tagyard/
USER 10001
WORKDIR /data
ENV TAGYARD_HOST=0.0.0.0
EXPOSE 8080
# Needs no program beyond bash. Override it if the server has TLS or another port.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["bash", "-c", \
  "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /health/ready HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && head -n 1 <&3 | grep -q ' 200 '"]
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/tagyard/tagyard.jar"]
CMD ["serve"]
