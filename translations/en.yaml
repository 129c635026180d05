configuration:
  model_key:
    name: AI model's key
    description: >-
      Only for an AI model whose server asks for a key. Dobby needs no model. Its pages call this
      key DOBBY_MODEL_KEY.
  variables:
    name: Secrets for outside tools
    description: >-
      Only for outside tools that need a secret. The house file gives each secret's name, and its
      value goes here.
    fields:
      name:
        name: Name
        description: As the house file has it, such as NOTES_TOKEN.
      value:
        name: Value
network:
  4000/tcp: For a wall tablet, the API and MCP. The sidebar does not need it.
