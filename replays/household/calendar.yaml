about: Tomorrow's plans are given on the house's clock, and a follow-up moves the day.
house: whole
world:
  calendar.family:
    events:
      - {summary: Dentist, start: "2025-03-19T20:30:00Z", end: "2025-03-19T21:00:00Z"}
steps:
  - say: what's on the calendar tomorrow?
    calls: calendar.get_events calendar.family *
    thread: On Wed 19 Mar, the family calendar has “Dentist” at 15:30.
  - say: and Friday?
    calls: calendar.get_events calendar.family *
    thread: On Fri 21 Mar, the family calendar has nothing.
