apiVersion: v2
name: xokepoint
description: An authorization gateway between AI agents and MCP servers, on your own PostgreSQL and OpenFGA.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
