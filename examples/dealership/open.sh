#!/bin/sh
# Saves the dealership's rules, and plays the first day at its north branch.
# Usage: sh open.sh [SERVER]
set -eu
server=${1:-http://127.0.0.1:8080}

call() {
  curl --silent --show-error --fail-with-body --request "$1" "$server/v1/$2" \
    --header 'Content-Type: application/json' --data "$3"
  echo
}
rule() { call PUT "system/rules/$1" "$2"; }
state() { call PUT "tenants/north/entities/$1/state" "$2"; }
tag() { call POST "tenants/north/entities/$1/tags" "{\"tags\": [\"$2\"], \"tagger\": \"sales\"}"; }

# A lead cools when its time runs out, but not when someone takes the tag off.
rule hot-to-warm '{"on": {"lost": "hot-lead", "cause": ["schedule"]}, "apply": "warm-lead"}'
rule warm-to-cold '{"on": {"lost": "warm-lead", "cause": ["schedule"]}, "apply": "cold-lead"}'
# The tag waits for two weeks, and is withdrawn if the deal moves on.
rule stale-quotes '{"entityTypes": ["deal"], "when": "state.stage == \"quoted\"",
  "apply": "stale-quote", "activateAfter": "P14D"}'
rule big-deals '{"entityTypes": ["deal"], "when": "state.amount >= 50000", "apply": "big-deal"}'
rule sold-out '{"on": {"gained": "sold"}, "remove": "in-stock"}'
# A saved search, kept as a tag.
rule call-list '{"matches": "hot-lead AND budget >= 30000", "apply": "call-now"}'

tag vehicle/v1 'SUV'
tag vehicle/v2 'Hatchback'
tag vehicle/v1 'In Stock'
tag vehicle/v2 'In Stock'
tag customer/c1 'Hot Lead'
tag customer/c1 'budget:20000'
tag customer/c1 'budget:40000'
state deal/d1 '{"stage": "quoted", "amount": 24000, "customer": "c1", "vehicle": "v1"}'
state deal/d2 '{"stage": "quoted", "amount": 48000, "customer": "c2", "vehicle": "v2"}'
state deal/d2 '{"stage": "won", "amount": 61000, "customer": "c2", "vehicle": "v2"}'
tag vehicle/v2 'Sold'
