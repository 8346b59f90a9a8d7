#!/usr/bin/env bash
# Deploys to Cloudflare and migrates D1.
source "$(dirname "$0")/setup.sh"
[ $# -eq 0 ] || fail "npm run deploy takes no arguments. For options such as --dry-run, run: npx wrangler deploy"

migrate() { wrangler d1 migrations apply DB --remote --force; }

node scripts/check-vars.ts
scripts/build.sh
[ -n "${CLOUDFLARE_API_TOKEN:-}" ] || wrangler whoami --json >/dev/null 2>&1 || wrangler login
if report="$(wrangler d1 migrations list DB --remote 2>&1)"; then
  # Migrations only add, so the old code runs on the new schema until the new code arrives.
  migrate
  wrangler deploy
elif [[ $report == *"Couldn't find a D1 DB named"* ]]; then
  # The first deploy creates the database.
  wrangler deploy
  migrate
else
  fail "$report"
fi
