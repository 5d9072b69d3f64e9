"""What sharing work through NATS costs. docs/cluster.md has the commands."""
