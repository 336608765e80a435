-- One row a commit, not a record: calls that are decided together then share a row and its index entries,
-- which halves what a record costs PostgreSQL. Rows are never changed.
create table commits (
    id bigint generated always as identity,
    committed_at timestamptz not null,
    -- What the entries can be found by. See Keys.java.
    keys bigint[] not null,
    -- A xokepoint.audit.v1.Entries message.
    entries bytea not null,
    -- The writer's chain. See Link.java, Marks.java and Seals.java.
    writer uuid not null,
    number bigint not null,
    previous bytea not null,
    marks bytea not null,
    seal bytea not null,
    primary key (committed_at, id)
) partition by range (committed_at);

-- Compression would cost more than the rest of the insert.
alter table commits alter keys set storage external, alter entries set storage external, alter marks set storage external;

-- No plan needs statistics of either, and they are costly to gather.
alter table commits alter keys set statistics 0, alter entries set statistics 0;

-- For the readers that follow the trail.
create index commits_id on commits (id);

-- The service merges the pending list between commits. The limit is for when it cannot.
create index commits_keys on commits using gin (keys) with (gin_pending_list_limit = 32768);

-- Adds the month's partition if it is missing, and returns that partition's index of keys.
create function open_month(moment timestamptz) returns regclass
language plpgsql set timezone = 'UTC' as $$
declare
    first_day timestamptz := date_trunc('month', moment);
    month_table text := 'commits_' || to_char(moment, 'YYYY_MM');
begin
    if to_regclass(month_table) is null then
        perform pg_advisory_xact_lock(hashtext('xokepoint.audit.open_month'));
        if not exists (select from pg_tables where schemaname = current_schema and tablename = month_table) then
            -- Creating it as a partition would wait for every reader, such as a long verify, and calls behind it.
            execute format(
                'create table %1$I (like commits including storage) with (toast_tuple_target = 8160);
                 alter table %1$I alter keys set statistics 0, alter entries set statistics 0;
                 alter table commits attach partition %1$I for values from (%2$L) to (%3$L)',
                month_table, first_day, first_day + interval '1 month');
        end if;
    end if;
    return to_regclass(month_table || '_keys_idx');
end $$;

-- Whole months are dropped, which leaves nothing to vacuum. That comes last, as it holds up commits.
create function delete_before(moment timestamptz) returns void
language plpgsql set timezone = 'UTC' set lock_timeout = '1s' as $$
declare
    month_table text;
begin
    delete from commits where committed_at >= date_trunc('month', moment) and committed_at < moment;
    for month_table in
        select relname from pg_inherits join pg_class on oid = inhrelid
        where inhparent = 'commits'::regclass and relname < 'commits_' || to_char(moment, 'YYYY_MM')
    loop
        execute format('drop table %I', month_table);
    end loop;
end $$;

create table checkpoints (
    writer uuid not null,
    pruned boolean not null,
    number bigint not null,
    time_micros bigint not null,
    seal bytea not null,
    signature bytea not null,
    primary key (writer, pruned)
);

-- The id of the last commit that each reader has dealt with. See Bookmark.java.
create table bookmarks (reader text primary key, reached bigint not null default 0);
insert into bookmarks values ('tally'), ('export');

-- True for one transaction at a time. An instance that hangs loses its turn.
create function take_turn(reader text) returns boolean language sql as $$
    select set_config('idle_in_transaction_session_timeout', '5min', true);
    select pg_try_advisory_xact_lock(hashtext('xokepoint.audit.' || reader));
$$;

-- An id up to which every commit is visible to later transactions or will never be, or 0 if there is none above
-- `reached` yet. Rows appear out of order, but whoever drew a lower id and has not finished holds this lock.
create function settled(reached bigint) returns bigint language plpgsql as $$
declare
    highest bigint := (select max(id) from commits);
    writers text[];
begin
    if highest > reached then
        for attempt in 1..100 loop
            writers := array(
                select virtualtransaction from pg_locks
                where relation = 'commits'::regclass and mode = 'RowExclusiveLock'
                    and database = (select oid from pg_database where datname = current_database())
                    and (writers is null or virtualtransaction = any(writers)));
            if writers = '{}' then
                return highest;
            end if;
            perform pg_sleep(0.002);
        end loop;
    end if;
    return 0;
end $$;

-- Counts by cause, derived from the commits. Each call is in one period of each span. See Cause.java and Counts.java.
create table tallies (
    -- Both in minutes, `start` since 1970.
    span int,
    start bigint,
    verdict int,
    reason int,
    outcome int,
    band int,
    agent text collate "C",
    server text collate "C",
    tool text collate "C",
    calls bigint not null,
    earliest bigint not null,
    -- The time and the code of the latest call.
    latest bigint[] not null,
    primary key (span, start, verdict, reason, outcome, band, agent, server, tool)
) with (fillfactor = 80);

-- One row. See Tallier.java and Problems.java.
create table tally_state (last_block bigint not null, minutes_from bigint not null, kept_from bigint not null);
insert into tally_state values (0, 0, 0);
