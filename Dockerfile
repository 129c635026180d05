# Two images from one file. Home Assistant's Supervisor passes BUILD_ARCH, and so gets the add-on.
ARG BUILD_ARCH

FROM debian:bookworm-slim AS base

RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates postgresql-common python3-venv \
 && echo 'create_main_cluster = false' >>/etc/postgresql-common/createcluster.conf \
 && apt-get install -y --no-install-recommends postgresql \
 && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN python3 -m venv /opt/dobby \
 && /opt/dobby/bin/pip install --no-cache-dir -c /source/constraints.txt /source \
 && ln -s /opt/dobby/bin/dobby /usr/local/bin/dobby \
 && useradd --uid 1000 --home-dir /data dobby \
 && install -d -o dobby -g dobby -m 700 /data

ENV XDG_DATA_HOME=/data
ENTRYPOINT ["dobby"]


FROM base AS dobby

USER dobby
VOLUME /data
HEALTHCHECK --start-period=2m \
    CMD ["python3", "-c", "import json, urllib.request as web; web.urlopen(json.load(open('/data/dobby/daemon.json'))['url'] + '/healthz')"]
CMD ["run", "--wait-if-refused"]


# It runs as root, who owns the Supervisor's mounts. It has no health check, because the Supervisor
# restarts an unhealthy add-on, and Dobby is unhealthy whenever Home Assistant is away.
FROM base AS dobby-add-on

ARG BUILD_ARCH
ARG BUILD_VERSION
LABEL io.hass.type="app" io.hass.arch="${BUILD_ARCH}" io.hass.version="${BUILD_VERSION}"
CMD ["add-on", "run", "--supervisor", "http://supervisor"]


FROM dobby${BUILD_ARCH:+-add-on}
