openapi: 3.1.0
info:
  title: Xokepoint admin API
  version: v1
  description: Changes and reads the policy. An unknown field in a request is refused, and every success is a 200. `x-role` is the least role that a route needs.
security:
  - adminToken: []
paths:
  /api/v1/servers:
    post:
      operationId: addServer
      x-role: admin
      summary: Register and discover a server
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, url]
              additionalProperties: false
              properties:
                name: {type: string}
                url: {type: string}
                bearerSecret: {type: string, description: "The name of the secret that the server gets as a bearer token"}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/servers/{name}/discover:
    post:
      operationId: discover
      x-role: admin
      summary: Fetch a server's tools again
      parameters:
        - {name: name, in: path, required: true, description: "The server", schema: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/servers/{name}/review:
    get:
      operationId: showReview
      x-role: viewer
      summary: Show a server's tools as last fetched
      parameters:
        - {name: name, in: path, required: true, description: "The server", schema: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}}
        default: {$ref: "#/components/responses/Refused"}
    post:
      operationId: decide
      x-role: admin
      summary: Approve or reject tools
      parameters:
        - {name: name, in: path, required: true, description: "The server", schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                approve: {type: array, items: {type: string}}
                approveAll: {type: boolean}
                reject: {type: array, items: {type: string}}
                digests: {type: object, additionalProperties: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/agents:
    post:
      operationId: addAgent
      x-role: admin
      summary: Register an agent
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                name: {type: string}
                mode: {$ref: "#/components/schemas/Mode"}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/agents/{name}:
    patch:
      operationId: updateAgent
      x-role: admin
      summary: Enable or disable an agent, or set its mode
      parameters:
        - {name: name, in: path, required: true, description: "The agent", schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                enabled: {type: boolean}
                mode: {$ref: "#/components/schemas/Mode"}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/agents/{name}/clients:
    post:
      operationId: identifyAgent
      x-role: admin
      summary: Set an agent's id at a connection, or remove it
      parameters:
        - {name: name, in: path, required: true, description: "The agent", schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [connection]
              additionalProperties: false
              properties:
                connection: {type: string}
                id: {type: string, description: "Left out, the agent has none there"}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/delegations:
    post:
      operationId: delegate
      x-role: admin
      summary: Let an agent act for either a subject or a group
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [agent]
              additionalProperties: false
              properties:
                agent: {type: string}
                subject: {type: string}
                group: {type: string}
                expires: {type: string, format: date-time}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/delegations/revoke:
    post:
      operationId: revokeDelegation
      x-role: admin
      summary: End the delegation of either a subject or a group
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [agent]
              additionalProperties: false
              properties:
                agent: {type: string}
                subject: {type: string}
                group: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/grants:
    post:
      operationId: grant
      x-role: admin
      summary: Let an agent call a tool, or add to its grant
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [agent, server, tool]
              additionalProperties: false
              properties:
                agent: {type: string}
                server: {type: string}
                tool: {type: string}
                resources: {type: object, additionalProperties: {$ref: "#/components/schemas/Resources"}}
                conditions: {type: array, items: {$ref: "#/components/schemas/Condition"}}
                expires: {type: string, format: date-time}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
    put:
      operationId: setGrant
      x-role: admin
      summary: Make a grant exactly this
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [agent, server, tool]
              additionalProperties: false
              properties:
                agent: {type: string}
                server: {type: string}
                tool: {type: string}
                resources: {type: object, additionalProperties: {$ref: "#/components/schemas/Resources"}}
                conditions: {type: array, items: {$ref: "#/components/schemas/Condition"}}
                expires: {type: string, format: date-time}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/grants/revoke:
    post:
      operationId: revokeGrant
      x-role: admin
      summary: End a grant
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [agent, server, tool]
              additionalProperties: false
              properties:
                agent: {type: string}
                server: {type: string}
                tool: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/suspensions:
    post:
      operationId: suspend
      x-role: responder
      summary: Stop a subject, agent, server or tool, running calls included
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [kind, name]
              additionalProperties: false
              properties:
                kind: {enum: [subject, agent, server, tool]}
                name: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/suspensions/resume:
    post:
      operationId: resume
      x-role: admin
      summary: Lift a suspension
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [kind, name]
              additionalProperties: false
              properties:
                kind: {enum: [subject, agent, server, tool]}
                name: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/connections:
    post:
      operationId: setConnection
      x-role: admin
      summary: Add or replace a connection
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, issuer]
              additionalProperties: false
              properties:
                name: {type: string}
                issuer: {type: string}
                jwksUri: {type: string}
                enabled: {type: boolean}
                audiences: {type: array, items: {type: string}}
                claims: {type: object, properties: {subject: {type: string}, agent: {type: string}, groups: {type: string}}}
                signIn: {type: object, required: [clientId], properties: {clientId: {type: string}, secret: {type: string}, scopes: {type: array, items: {type: string}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/connections/remove:
    post:
      operationId: removeConnection
      x-role: admin
      summary: Remove a connection that nothing names
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                name: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/mappings:
    post:
      operationId: addMapping
      x-role: admin
      summary: Add a mapping to a tool
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [server, tool, type, id]
              additionalProperties: false
              properties:
                server: {type: string}
                tool: {type: string}
                type: {type: string}
                id: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/mappings/remove:
    post:
      operationId: removeMapping
      x-role: admin
      summary: Remove a mapping from a tool
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [server, tool, type, id]
              additionalProperties: false
              properties:
                server: {type: string}
                tool: {type: string}
                type: {type: string}
                id: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/secrets:
    post:
      operationId: setSecret
      x-role: admin
      summary: Store a secret, which is never shown again
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, value]
              additionalProperties: false
              properties:
                name: {type: string}
                value: {type: string, writeOnly: true}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/secrets/remove:
    post:
      operationId: removeSecret
      x-role: admin
      summary: Remove a secret that nothing uses
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                name: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/plan:
    post:
      operationId: plan
      x-role: viewer
      summary: Show what applying the text of a configuration file would change
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [configuration]
              additionalProperties: false
              properties:
                configuration: {type: string}
                lock: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/apply:
    post:
      operationId: apply
      x-role: admin
      summary: Make the change that was planned
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [configuration, plan]
              additionalProperties: false
              properties:
                configuration: {type: string}
                lock: {type: string}
                plan: {type: string}
                overwrite: {type: boolean}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/lock:
    get:
      operationId: lock
      x-role: viewer
      summary: Get the approved definitions as the text of a lock file
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Lock"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/export:
    get:
      operationId: export
      x-role: viewer
      summary: Get the policy as the text of a configuration file
      parameters:
        - {name: format, in: query, description: "The syntax of the text", schema: {enum: [yaml, json], default: yaml}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Export"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/history:
    get:
      operationId: history
      x-role: viewer
      summary: List changes, newest first
      parameters:
        - {name: before, in: query, description: "Only older changes than this", schema: {type: integer}}
        - {name: limit, in: query, description: "Page size", schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/history/{change}:
    get:
      operationId: showChange
      x-role: viewer
      summary: Show the steps of a change
      parameters:
        - {name: change, in: path, required: true, description: "The number of a change", schema: {type: integer}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Change"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/history/{change}/rollback:
    get:
      operationId: planRollback
      x-role: viewer
      summary: Show what going back to the policy after this change would do
      parameters:
        - {name: change, in: path, required: true, description: "The number of a change", schema: {type: integer}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}}
        default: {$ref: "#/components/responses/Refused"}
    post:
      operationId: rollBack
      x-role: admin
      summary: Make the rollback that was planned, as a new change
      parameters:
        - {name: change, in: path, required: true, description: "The number of a change", schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [plan]
              additionalProperties: false
              properties:
                plan: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/progress:
    get:
      operationId: progress
      x-role: viewer
      summary: Count the Writes that the change being published still needs
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Progress"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/tokens:
    post:
      operationId: mintToken
      x-role: admin
      summary: Mint a token of the local issuer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [subject, agent, server]
              additionalProperties: false
              properties:
                subject: {type: string}
                agent: {type: string}
                server: {type: string}
                ttlSeconds: {type: integer, minimum: 1, default: 3600}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/records/{code}:
    get:
      operationId: explain
      x-role: responder
      summary: Show a record, with a call's policy as it stood and its fix
      parameters:
        - {name: code, in: path, required: true, description: "A reference code", schema: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Record"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/records:
    get:
      operationId: search
      x-role: responder
      summary: List the records that match every filter, newest first
      parameters:
        - {name: kind, in: query, description: "Default: both, or calls if a filter is given", schema: {enum: [call, change]}}
        - {$ref: "#/components/parameters/subject"}
        - {$ref: "#/components/parameters/agent"}
        - {$ref: "#/components/parameters/server"}
        - {$ref: "#/components/parameters/tool"}
        - {$ref: "#/components/parameters/resource"}
        - {$ref: "#/components/parameters/verdict"}
        - {$ref: "#/components/parameters/reason"}
        - {$ref: "#/components/parameters/trace"}
        - {$ref: "#/components/parameters/since"}
        - {name: limit, in: query, description: "Page size", schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
        - {name: after, in: query, description: "The `next` of the page before", schema: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Records"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/problems:
    get:
      operationId: problems
      x-role: responder
      summary: Group the refused, would-deny and failed calls by cause
      parameters:
        - {$ref: "#/components/parameters/agent"}
        - {$ref: "#/components/parameters/server"}
        - {$ref: "#/components/parameters/verdict"}
        - {$ref: "#/components/parameters/since"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Problems"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/activity:
    get:
      operationId: activity
      x-role: responder
      summary: Count calls by verdict over time, with their latency
      parameters:
        - {name: range, in: query, schema: {type: string, enum: [hour, day, week], default: day}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Activity"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/parts:
    get:
      operationId: parts
      x-role: viewer
      summary: Try each part, for 2 s at most
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Parts"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/agents/{name}/suggestion:
    get:
      operationId: suggest
      x-role: responder
      summary: Draft the least grants that cover an agent's would-deny calls
      parameters:
        - {name: name, in: path, required: true, description: "The agent", schema: {type: string}}
        - {$ref: "#/components/parameters/since"}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Suggestion"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/replay:
    post:
      operationId: replay
      x-role: responder
      summary: Judge recorded calls by the text of a configuration file
      parameters:
        - {$ref: "#/components/parameters/subject"}
        - {$ref: "#/components/parameters/agent"}
        - {$ref: "#/components/parameters/server"}
        - {$ref: "#/components/parameters/tool"}
        - {$ref: "#/components/parameters/resource"}
        - {$ref: "#/components/parameters/verdict"}
        - {$ref: "#/components/parameters/reason"}
        - {$ref: "#/components/parameters/trace"}
        - {$ref: "#/components/parameters/since"}
        - {name: limit, in: query, description: "How many calls to name", schema: {type: integer, minimum: 1, maximum: 100000, default: 1000}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [configuration]
              properties:
                configuration: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/simulate:
    post:
      operationId: simulate
      x-role: admin
      summary: Judge a supposed call by the live policy, with no tool run and no record
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [subject, agent, server, tool]
              additionalProperties: false
              properties:
                subject: {type: string}
                groups: {type: array, items: {type: string}, description: "Those that its token would name"}
                agent: {type: string}
                server: {type: string}
                tool: {type: string}
                arguments: {type: object}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Simulated"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/checkpoint:
    get:
      operationId: checkpoint
      x-role: responder
      summary: Get a signed statement of how far the trail reaches
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Checkpoint"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/verify:
    post:
      operationId: verify
      x-role: responder
      summary: Check that no record was edited, removed or reordered
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                checkpoints: {type: array, items: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Verified"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/tokens/check:
    post:
      operationId: checkToken
      x-role: responder
      summary: Say whom a token names at the gateway, or why it fails
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [token]
              additionalProperties: false
              properties:
                token: {type: string, writeOnly: true}
                server: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Checked"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/servers/{name}/entrance:
    get:
      operationId: entrance
      x-role: viewer
      summary: Show what it takes to set up a client for a server
      parameters:
        - {name: name, in: path, required: true, description: "The server", schema: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Entrance"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/whoami:
    get:
      operationId: whoAmI
      x-role: viewer
      summary: Show who holds this credential
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Holder"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/console-links:
    post:
      operationId: createConsoleLink
      x-role: viewer
      summary: Make a link that signs one browser in to the console, with this credential
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [url, expires]
                properties:
                  url: {type: string}
                  expires: {type: string, format: date-time}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/admin-tokens:
    get:
      operationId: adminTokens
      x-role: admin
      summary: List the tokens for automation
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/AdminTokens"}}}}
        default: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createAdminToken
      x-role: admin
      summary: Make a token for automation, which is shown only now
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, role]
              additionalProperties: false
              properties:
                name: {type: string}
                role: {$ref: "#/components/schemas/Role"}
                expires: {type: string, format: date-time}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/AdminToken"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/admin-tokens/revoke:
    post:
      operationId: revokeAdminToken
      x-role: admin
      summary: End a token for automation
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                name: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/gateways:
    get:
      operationId: gateways
      x-role: viewer
      summary: List the outside gateways that may ask the PDP
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Gateways"}}}}
        default: {$ref: "#/components/responses/Refused"}
    post:
      operationId: addGateway
      x-role: admin
      summary: Make a gateway's credential, which is shown only now
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                name: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Gateway"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/gateways/remove:
    post:
      operationId: removeGateway
      x-role: admin
      summary: End a gateway's credential
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                name: {type: string}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/keys/rotate:
    post:
      operationId: rotateKeys
      x-role: admin
      summary: Sign with new keys
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                dropOld: {type: boolean}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/restore:
    get:
      operationId: restoreState
      x-role: viewer
      summary: Say whether a restore holds every call
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Hold"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/restore/confirm:
    post:
      operationId: confirmRestore
      x-role: admin
      summary: Let calls through after a restore
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, additionalProperties: false}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /.well-known/oauth-protected-resource:
    get:
      operationId: resource
      summary: Name the issuer at which administrators sign in
      security: []
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Resource"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/openapi.json:
    get:
      operationId: openApi
      x-role: viewer
      summary: Get this document
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Document"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /.well-known/jwks.json:
    get:
      operationId: keys
      summary: Get the public keys of the local issuer
      security: []
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Keys"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /health:
    get:
      operationId: health
      summary: Answer 200 once the policy is published, and 503 until then
      security: []
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
        default: {$ref: "#/components/responses/Refused"}
components:
  securitySchemes:
    adminToken: {type: http, scheme: bearer}
  parameters:
    subject: {name: subject, in: query, schema: {type: string}}
    agent: {name: agent, in: query, schema: {type: string}}
    server: {name: server, in: query, schema: {type: string}}
    tool: {name: tool, in: query, schema: {type: string}}
    resource: {name: resource, in: query, description: "A resource's id", schema: {type: string}}
    verdict: {name: verdict, in: query, schema: {$ref: "#/components/schemas/Verdict"}}
    reason: {name: reason, in: query, schema: {type: string}}
    trace: {name: trace, in: query, description: "A trace id", schema: {type: string}}
    since: {name: since, in: query, schema: {type: string, format: date-time}}
  responses:
    Refused:
      description: >-
        400 invalid, 401 wrong token, 403 the role is too low or minting is off, 404 not found, 409 out of date or in conflict, 413 too large,
        502 the server could not be discovered, 503 a store or the audit service is unavailable.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
  schemas:
    Mode: {enum: [enforce, report-only]}
    Verdict: {enum: [ALLOW, WOULD_DENY, DENY, BLOCK]}
    Resources:
      oneOf:
        - {const: any}
        - type: array
          items:
            oneOf:
              - {type: string}
              - {type: object, required: [under], properties: {under: {type: string}}}
    Result:
      description: "A change that holds for the next call. It has no number if nothing was recorded."
      type: object
      required: [steps, warnings]
      properties:
        change: {type: integer}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
        warnings: {type: array, items: {type: string}}
    Hold:
      description: "While calls are held, `backedUp` is the time of the restored backup."
      type: object
      required: [held]
      properties:
        held: {type: boolean}
        backedUp: {type: string, format: date-time}
    Plan:
      description: "Send `plan` back to make exactly this change."
      type: object
      required: [plan, steps, warnings, conflicts]
      properties:
        plan: {type: string}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
        warnings: {type: array, items: {type: string}}
        conflicts: {type: array, items: {type: string}}
    Step:
      description: "What happens to one item."
      type: object
      required: [action, kind, name, detail, widens]
      properties:
        action: {enum: [add, change, remove]}
        kind: {type: string}
        name: {type: string}
        detail: {type: string}
        widens: {type: boolean}
    Page:
      description: "`next` is the `before` of the following page."
      type: object
      required: [changes]
      properties:
        changes: {type: array, items: {$ref: "#/components/schemas/Entry"}}
        next: {type: integer}
    Entry:
      description: "A change. `touched` counts its items by kind."
      type: object
      required: [change, time, who, means, inForce, touched]
      properties:
        change: {type: integer}
        time: {type: string, format: date-time}
        who: {type: string}
        means: {type: string}
        inForce: {type: boolean}
        touched: {type: object, additionalProperties: {type: integer}}
    Change:
      description: "A change with its steps."
      type: object
      required: [change, time, who, means, inForce, steps]
      properties:
        change: {type: integer}
        time: {type: string, format: date-time}
        who: {type: string}
        means: {type: string}
        inForce: {type: boolean}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
    Export:
      description: "The text of a configuration file."
      type: object
      required: [configuration]
      properties:
        configuration: {type: string}
    Lock:
      description: "The text of a lock file, and the number of its tools."
      type: object
      required: [lock, tools, warnings]
      properties:
        lock: {type: string}
        tools: {type: integer}
        warnings: {type: array, items: {type: string}}
    Review:
      description: "A server's tools, ordered by name."
      type: object
      required: [server, url, tools, warnings]
      properties:
        server: {type: string}
        url: {type: string}
        transport: {type: string}
        protocolVersion: {type: string}
        tools: {type: array, items: {$ref: "#/components/schemas/Tool"}}
        warnings: {type: array, items: {type: string}}
    Tool:
      description: "A tool as last fetched, and what was decided on it."
      type: object
      required: [name, status, warnings]
      properties:
        name: {type: string}
        status: {enum: [pending, approved, changed, quarantined, rejected, unusable]}
        digest: {type: string}
        definition: {type: object}
        approvedDefinition: {type: object}
        problem: {type: string}
        warnings: {type: array, items: {type: string}}
    Condition:
      description: "CEL that must be true."
      type: object
      required: [name, require]
      properties:
        name: {type: string}
        require: {type: string}
    Token:
      description: "A bearer token for one server."
      type: object
      required: [token, subject, agent, audience, expires, warnings]
      properties:
        token: {type: string}
        subject: {type: string}
        agent: {type: string}
        audience: {type: string}
        expires: {type: string, format: date-time}
        warnings: {type: array, items: {type: string}}
    Record:
      oneOf: [{$ref: "#/components/schemas/CallRecord"}, {$ref: "#/components/schemas/ChangeRecord"}]
    ChangeRecord:
      description: "What an administrator did. `steps` holds the first 1,000."
      type: object
      required: [kind, referenceCode, time, who, means, steps, stepsInAll]
      properties:
        kind: {const: change}
        referenceCode: {type: string}
        time: {type: string, format: date-time}
        who: {type: string}
        means: {type: string}
        change: {type: integer}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
        stepsInAll: {type: integer}
    CallRecord:
      description: "A decision and its outcome. A look-up by code adds `policy`, `commands`, `advice` and `fix`."
      type: object
      required: [kind, referenceCode, time, verdict]
      properties:
        kind: {const: call}
        groups: {type: array, items: {type: string}}
        referenceCode: {type: string}
        time: {type: string, format: date-time}
        subject: {type: string}
        agent: {type: string}
        server: {type: string}
        tool: {type: string}
        verdict: {$ref: "#/components/schemas/Verdict"}
        reason: {type: string}
        detail: {type: string}
        reportOnly: {type: boolean}
        path: {type: array, items: {type: object}}
        resources: {type: array, items: {type: object}}
        outcome: {type: string}
        outcomeDetail: {type: string}
        traceId: {type: string}
        tokenId: {type: string}
        tokenIssuer: {type: string, description: "The connection that issued the token, if not the subject's own"}
        sourceAddress: {type: string}
        gateway: {type: string, description: "The outside gateway that asked, if it was not the PEP"}
        argumentsDigest: {type: string}
        policy:
          type: object
          properties:
            change: {type: integer}
            time: {type: string, format: date-time}
            who: {type: string}
            configuration: {type: string, description: "The part that bore on the call, in YAML"}
            approvedDigest: {type: string}
            changedSince: {type: array, items: {$ref: "#/components/schemas/Step"}}
        commands: {type: array, items: {type: string}}
        advice: {type: array, items: {type: string}}
        fix: {type: string, description: "The commands as one line, or else the advice"}
        recordedArguments: {type: object}
        outcomeMicros: {type: integer}
        serial: {type: integer}
        snapshot: {type: integer}
    Records:
      description: "`next` is absent on the last page. An earlier one may be short."
      type: object
      required: [records]
      properties:
        records: {type: array, items: {$ref: "#/components/schemas/Record"}}
        next: {type: string}
    Problems:
      description: "The most frequent first. `cause` is a reason, or the outcome of a call that was let through."
      type: object
      required: [problems, problemsInAll]
      properties:
        problemsInAll: {type: integer}
        problems:
          type: array
          items:
            type: object
            properties:
              verdict: {$ref: "#/components/schemas/Verdict"}
              cause: {type: string}
              agent: {type: string}
              server: {type: string}
              tool: {type: string}
              calls: {type: integer}
              first: {type: string, format: date-time}
              last: {type: string, format: date-time}
              referenceCode: {type: string}
    Activity:
      description: "An hour by the minute, a day by the hour, or a week by 6 hours. The last period is still running."
      type: object
      required: [total, periods, reportOnly]
      properties:
        total: {$ref: "#/components/schemas/Period"}
        periods: {type: array, items: {$ref: "#/components/schemas/Period"}}
        reportOnly:
          description: The calls that each agent had let through while it was report-only.
          type: array
          items:
            type: object
            properties:
              agent: {type: string}
              allow: {type: integer}
              wouldDeny: {type: integer}
    Period:
      description: "Latency runs from the decision to the end of the call, and is right to within a factor of 2."
      type: object
      required: [start, allow, wouldDeny, deny, block]
      properties:
        start: {type: string, format: date-time}
        allow: {type: integer}
        wouldDeny: {type: integer}
        deny: {type: integer}
        block: {type: integer}
        medianMicros: {type: integer}
        p99Micros: {type: integer}
    Parts:
      type: object
      required: [parts]
      properties:
        parts:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              state: {type: string, enum: [healthy, behind, unknown, failing]}
              detail: {type: string}
    Suggestion:
      description: "`grants` is the YAML of the new and wider grants, and `configuration` the whole policy with them."
      type: object
      required: [calls, steps, grants, configuration, warnings]
      properties:
        calls: {type: integer}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
        grants: {type: string}
        configuration: {type: string}
        warnings: {type: array, items: {type: string}}
    Replay:
      description: "Counts of calls, then the changed and unknown ones, grouped and singly."
      type: object
      required: [same, changed, unknown, skipped, groups, calls, warnings]
      properties:
        same: {type: integer}
        changed: {type: integer}
        unknown: {type: integer}
        skipped: {type: integer}
        groups:
          type: array
          items: {type: object, properties: {calls: {type: integer}, example: {$ref: "#/components/schemas/Replayed"}}}
        calls: {type: array, items: {$ref: "#/components/schemas/Replayed"}}
        warnings: {type: array, items: {type: string}}
    Replayed:
      description: "`detail` is the cause of the draft's refusal, or what the record lacks."
      type: object
      properties:
        referenceCode: {type: string}
        time: {type: string, format: date-time}
        subject: {type: string}
        agent: {type: string}
        server: {type: string}
        tool: {type: string}
        verdict: {$ref: "#/components/schemas/Verdict"}
        draftVerdict: {enum: [ALLOW, WOULD_DENY, DENY, BLOCK, UNKNOWN]}
        draftReason: {type: string}
        detail: {type: string}
    Simulated:
      type: object
      required: [subject, verdict, detail, path, resources]
      properties:
        subject: {type: string}
        verdict: {$ref: "#/components/schemas/Verdict"}
        reason: {type: string}
        detail: {type: string}
        path: {type: array, items: {type: object}}
        resources: {type: array, items: {type: object}}
    Checkpoint:
      description: "One line of text, to keep outside the database."
      type: object
      required: [checkpoint]
      properties:
        checkpoint: {type: string}
    Verified:
      description: "`findings` holds the first 1,000."
      type: object
      required: [intact, commits, entries, findingsInAll, findings]
      properties:
        intact: {type: boolean}
        commits: {type: integer}
        entries: {type: integer}
        findingsInAll: {type: integer}
        findings:
          type: array
          items:
            type: object
            properties:
              kind: {enum: [edited, removed, reordered, forged]}
              referenceCodes: {type: array, items: {type: string}}
              detail: {type: string}
    Role: {enum: [viewer, responder, admin]}
    Holder:
      type: object
      required: [who, role]
      properties:
        who: {type: string}
        role: {$ref: "#/components/schemas/Role"}
    AdminToken:
      description: "`token` is there only when it has just been made."
      type: object
      required: [name, role]
      properties:
        name: {type: string}
        role: {$ref: "#/components/schemas/Role"}
        expires: {type: string, format: date-time}
        token: {type: string}
    AdminTokens:
      type: object
      required: [tokens]
      properties:
        tokens: {type: array, items: {$ref: "#/components/schemas/AdminToken"}}
    Gateway:
      description: "`credential` is there only when it has just been made."
      type: object
      required: [name]
      properties:
        name: {type: string}
        credential: {type: string}
    Gateways:
      type: object
      required: [gateways]
      properties:
        gateways: {type: array, items: {$ref: "#/components/schemas/Gateway"}}
    Checked:
      description: "`header` and `claims` are as the token has them, verified or not. `servers` are those that take it."
      type: object
      required: [valid, servers, header, claims]
      properties:
        valid: {type: boolean}
        reason: {type: string}
        detail: {type: string}
        identity:
          type: object
          properties: {subject: {type: string}, groups: {type: array, items: {type: string}}, agent: {type: string}}
        servers: {type: array, items: {type: string}}
        header: {type: object}
        claims: {type: object}
    Entrance:
      description: "A server's URL at the gateway, the connections at which people sign in, and the agents' clients."
      type: object
      required: [url, signIn, agents]
      properties:
        url: {type: string}
        signIn: {type: array, items: {type: string}}
        agents: {type: array, items: {type: object}}
    Resource:
      type: object
      required: [resource, authorization_servers]
      properties:
        resource: {type: string}
        authorization_servers: {type: array, items: {type: string}}
    Progress:
      description: "Zero when no change is being published."
      type: object
      required: [writesLeft]
      properties:
        writesLeft: {type: integer}
    Health:
      description: "The catalog is ready."
      type: object
      required: [status]
      properties:
        status: {const: up}
    Keys:
      description: "A JSON Web Key Set."
      type: object
      required: [keys]
      properties:
        keys: {type: array, items: {type: object}}
    Document:
      description: "An OpenAPI document."
      type: object
      required: [openapi]
      properties:
        openapi: {type: string}
    Problem:
      description: "`mistakes` is present for invalid policy."
      type: object
      required: [error]
      properties:
        error: {type: string}
        mistakes: {type: array, items: {$ref: "#/components/schemas/Mistake"}}
    Mistake:
      description: "Lines and columns start at 1."
      type: object
      required: [message]
      properties:
        line: {type: integer}
        column: {type: integer}
        message: {type: string}
