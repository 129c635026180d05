services:
  dobby:
    build: .
    # As Home Assistant's own container does. web.listen and voice.allow then mean what they say.
    network_mode: host
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 1m

volumes:
  data:
