#!/bin/bash
if grep -q 'dropdb'; then
  echo 'Never drop a database.' >&2
  exit 1
fi
