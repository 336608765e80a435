-- The console's one-time links and sessions, each under the SHA-256 of its secret.
create table console_session (
    digest     text primary key,
    is_link    boolean not null,
    who        text not null,
    -- The administrator's own credential, encrypted under the master key. It is checked at every request.
    credential text not null,
    expires    timestamptz not null
);
create index on console_session (who, expires);
