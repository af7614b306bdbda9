store: "sqlite::memory:"

# Every branch of the dealership is a tenant, and all of them share these tags.
systemTags:
  - {label: Hot Lead, color: "#d73a4a", entityTypes: [customer], group: temperature, activeFor: P7D}
  - {label: Warm Lead, color: "#f0883e", entityTypes: [customer], group: temperature, activeFor: P30D}
  - {label: Cold Lead, color: "#a5d6ff", entityTypes: [customer], group: temperature}
  - {label: Big Deal, color: "#0e7a3d", entityTypes: [deal]}
  - {label: Stale Quote, color: "#57606a", entityTypes: [deal]}
  - {label: In Stock, color: "#2da44e", entityTypes: [vehicle]}
  - {label: Sold, color: "#24292f", entityTypes: [vehicle]}
  - {label: Call Now, color: "#8250df", entityTypes: [customer]}
  - {label: Car, entityTypes: [vehicle]}
  - {label: SUV, entityTypes: [vehicle], parent: car}
  - {label: Hatchback, entityTypes: [vehicle], parent: car}

policy:
  singleValued: [budget] # a customer has one of budget:20000, budget:40000 and so on

webhooks:
  allowHosts: [127.0.0.1] # where Receiver.java listens
