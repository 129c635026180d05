services:
  dobby:
    build: .
    # As Home Assistant's own container does. web.listen and voice.allow then mean what they say.
    network_mode: host
    volumes:
      - data:/data
    init: true
    # Docker restarts after any exit, and a refused token that is tried again can get this
    # address banned. So Dobby stays up, unhealthy, until the token is changed.
    command: [run, --wait-if-refused]
    restart: unless-stopped
    stop_grace_period: 1m

volumes:
  data:
