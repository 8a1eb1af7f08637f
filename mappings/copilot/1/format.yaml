# yaml-language-server: $schema=../../../schemas/mapping.schema.json
title: GitHub Copilot CLI (marketplaces only)
priority: 60
