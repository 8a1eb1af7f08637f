# yaml-language-server: $schema=../../../schemas/dialect.schema.json
borrows: claude
