-- The history. Rows are only added. Changes above live.change are promised, and not yet in force.
create table change (
    number  bigint primary key,
    -- Of its first Write. It tells this change from one that had the same number before a restore.
    serial  bigint not null,
    made_at timestamptz not null,
    author  text not null,
    means   text not null
);
create index on change (serial);

-- Items are JSON, kept as text because jsonb refuses some strings that a server may send.
create table edit (
    change bigint not null references change,
    kind   text collate "C" not null,
    owner  text collate "C" not null,
    name   text collate "C" not null,
    before text,
    after  text,
    primary key (kind, owner, name, change)
);
create index on edit (change);

-- The items as of live.change.
create table item (
    kind  text not null,
    owner text not null,
    name  text not null,
    value text not null,
    primary key (kind, owner, name)
);

-- The Writes that have not been seen in OpenFGA yet.
create table planned_write (
    serial bigint primary key,
    body   text not null
);

-- The last fence that was seen in OpenFGA, and the change whose snapshot it names.
create table live (
    one          boolean primary key default true check (one),
    installation uuid not null default gen_random_uuid(),
    change       bigint not null,
    fence        text not null
);
insert into live (change, fence) values (0, '');

-- What administrators did that the audit service has not committed yet, each a xokepoint.audit.v1.Change.
create table outbox (
    id    bigint generated always as identity primary key,
    code  text not null unique,
    entry bytea not null
);

-- Each sign-in that a person is confirming or has allowed. Its ticket is `handle.secret`, and gets a new secret
-- whenever it is used. Both parts are kept as their SHA-256.
create table sign_in (
    handle  text primary key,
    secret  text not null,
    -- What the ticket is now: `form`, `code` or `refresh`.
    stage   text not null,
    subject text not null,
    agent   text not null,
    value   text not null,
    expires timestamptz not null
);
create index on sign_in (subject, stage, expires);
create index on sign_in (expires);

-- The client assertions that were used, each as the SHA-256 of its agent and its jti.
create table spent_assertion (
    digest  text primary key,
    expires timestamptz not null
);
create index on spent_assertion (expires);
