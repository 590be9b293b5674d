# From the top folder: docker build -f deploy/container/Dockerfile -t downrange .
FROM debian:12-slim AS build
WORKDIR /src
COPY deploy/setup.sh deploy/
RUN deploy/setup.sh build
COPY . .
RUN make -j"$(nproc)" build/downranged CFLAGS='-O2 -fstack-protector-strong -D_FORTIFY_SOURCE=2' \
    && deploy/container/gather.sh build/downranged /image && mkdir /data

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=7420:7420 /data /data
USER 7420:7420
# It listens beyond loopback, so it starts only with DOWNRANGE_TOKEN_FILE or DOWNRANGE_INSECURE.
ENV DOWNRANGE_HTTP=0.0.0.0:7420 DOWNRANGE_NNG=tcp://0.0.0.0:7421 DOWNRANGE_DATA_DIR=/data
VOLUME /data
EXPOSE 7420 7421
ENTRYPOINT ["/usr/bin/downranged"]
