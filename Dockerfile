FROM debian:bookworm-slim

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

USER dobby
ENV XDG_DATA_HOME=/data
VOLUME /data
HEALTHCHECK --start-period=2m \
    CMD ["python3", "-c", "import json, urllib.request as web; web.urlopen(json.load(open('/data/dobby/daemon.json'))['url'] + '/healthz')"]
ENTRYPOINT ["dobby"]
CMD ["run", "--wait-if-refused"]
