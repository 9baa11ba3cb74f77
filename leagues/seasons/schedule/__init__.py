"""Who plays when: drafts, rounds, the knockout, agreed times and reminders."""
