# From the root of a checkout or of the unpacked archive: docker build -f deploy/Dockerfile -t xokepoint .

# The jars run on any platform, so a build for another one does not emulate Maven.
FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked deploy/stage /opt/xokepoint

FROM eclipse-temurin:25-jre
# Compose's health checks use curl.
RUN apt-get update && apt-get install -y --no-install-recommends curl && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/xokepoint /opt/xokepoint
ENV PATH=/opt/xokepoint:$PATH
USER 10001:10001
# The launcher replaces itself with Java, whose heap may take half of the container's memory limit.
# Only /tmp is written to: Netty unpacks its native libraries there, so it must not be mounted noexec.
ENTRYPOINT ["xokepoint"]
CMD ["--help"]
