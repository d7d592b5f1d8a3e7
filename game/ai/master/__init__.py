"""The master: it values exchanges by solved duels, and chooses manoeuvres by looking ahead."""
