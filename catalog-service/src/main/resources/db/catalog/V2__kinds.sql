-- A release cannot read a kind of item that came after it. So each new kind needs a migration, even one that changes
-- no table: the schema's version is what makes an earlier release refuse the database and its backups.
comment on column item.kind is 'Since version 2, also gateway and hold';
