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
        execute format(
            'create table if not exists %I partition of commits for values from (%L) to (%L) with (toast_tuple_target = 8160)',
            month_table, first_day, first_day + interval '1 month');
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
