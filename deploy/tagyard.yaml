# The configuration that compose.yaml mounts.
log: {format: json}

# Everyone is admin, which is why compose.yaml publishes the port on loopback only.
# Before you publish it wider, replace this line with auth: see docs/security.md.
noAuth: true
