# Dobby as a Home Assistant add-on. The Supervisor builds an add-on from the folder that holds this
# file, so it is at the top, beside the source. docs/add-on.md gives the reasons for the rest.
name: Dobby
version: "0.2.0"
slug: dobby
description: One shared thread and a board of cards for the whole household
stage: experimental
arch: [aarch64, amd64]
homeassistant: "2026.2.0" # Notifications link to its /app/ pages, which older ones lack.
homeassistant_api: true
discovery: [wyoming]
map:
  - {type: addon_config, read_only: false}

ingress: true
ingress_port: 8099
panel_icon: mdi:home-heart
panel_title: Dobby
panel_admin: false # Dobby decides for itself what each user may see.
ports:
  4000/tcp: null
watchdog: tcp://[HOST]:[PORT:8099] # Open whether or not Home Assistant is there.
timeout: 300 # A stop writes the copy of the record.

backup: hot
backup_pre: dobby add-on backup
backup_exclude:
  - dobby/postgres*
  - dobby/restoring
  - dobby/backups
  - dobby/daemon.*
  - dobby/.* # Files that are being written.

options:
  variables: []
schema:
  model_key: password?
  variables:
    - name: match(^[A-Za-z_][A-Za-z0-9_]*$)
      value: password
