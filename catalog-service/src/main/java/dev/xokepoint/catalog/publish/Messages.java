package dev.xokepoint.catalog.publish;

import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.secrets.Disclosure;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Condition;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.catalog.v1.Fact;
import dev.xokepoint.proto.catalog.v1.Gateway;
import dev.xokepoint.proto.catalog.v1.Grant;
import dev.xokepoint.proto.catalog.v1.Group;
import dev.xokepoint.proto.catalog.v1.Installation;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Store;
import dev.xokepoint.proto.catalog.v1.SubjectCheck;
import dev.xokepoint.proto.catalog.v1.Suspension;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.proto.catalog.v1.Under;
import dev.xokepoint.proto.catalog.v1.Users;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Items as the snapshot's contract spells them.
record Messages(Items items) {
    Installation.Builder of(Item.Installation self) {
        return Installation.newBuilder()
                .setPublicUrl(self.publicUrl())
                .setStoreId(self.store().store())
                .setModelId(self.store().model())
                .setServerKey(Disclosure.sealedServerKey(items));
    }

    static Connection.Builder of(Item.Connection connection) {
        return Connection.newBuilder()
                .setName(connection.name())
                .setEnabled(connection.enabled())
                .setIssuer(connection.issuer())
                .setJwksUri(requireNonNullElse(connection.jwksUri(), ""))
                .addAllAudiences(connection.audiences())
                .setSubjectClaim(connection.claims().subject())
                .setAgentClaim(connection.claims().agent())
                .setGroupsClaim(connection.claims().groups())
                .setSignIn(connection.signIn() != null);
    }

    static Gateway.Builder of(Item.Gateway gateway) {
        return Gateway.newBuilder().setName(gateway.name()).setSha256(gateway.digest());
    }

    static Group.Builder of(Item.Group group) {
        return Group.newBuilder().setName(group.name()).addAllMembers(group.members());
    }

    static Suspension.Builder of(Item.Suspension suspension) {
        return Suspension.newBuilder()
                .setKind(Suspension.Kind.valueOf("KIND_" + suspension.target()))
                .setName(suspension.name());
    }

    Store.Builder of(Item.Store store) {
        var message = Store.newBuilder()
                .setName(store.name())
                .setUrl(store.url())
                .setStoreId(store.storeId())
                .setModelId(requireNonNullElse(store.modelId(), ""))
                .putAllUser(store.user());
        Disclosure.sealed(items, store.auth()).ifPresent(message::setCredential);
        return message;
    }

    Fact.Builder of(Item.Fact fact) {
        var message = Fact.newBuilder()
                .setName(fact.name())
                .setUrl(fact.url())
                .putAllParams(fact.params())
                .setTimeoutMillis(Math.toIntExact(fact.timeout().toMillis()))
                .setMaxBytes(fact.maxBytes());
        Disclosure.sealed(items, fact.auth()).ifPresent(message::setCredential);
        return message;
    }

    Server.Builder of(Item.Server server) {
        var message = Server.newBuilder()
                .setName(server.name())
                .setEnabled(server.enabled())
                .setUrl(server.url())
                .setIdleMillis(Math.toIntExact(server.idle().toMillis()))
                .setTotalMillis(Math.toIntExact(server.total().toMillis()))
                .addAllRecordArgs(server.recordArgs());
        users(server.users()).ifPresent(message::setUsers);
        Disclosure.addSealedAuth(items, server, message);
        Item.Listing listing = items.listing(server.name());
        return listing == null
                ? message
                : message.setTransport(listing.transport()).setProtocolVersion(listing.protocolVersion());
    }

    Tool.Builder of(Item.Review review) {
        Item.Tool tool = items.tool(review.server(), review.tool());
        var message = Tool.newBuilder()
                .setServer(review.server())
                .setName(review.tool())
                .setDefinitionJson(ByteString.copyFromUtf8(review.json()))
                .setVersion(review.digest());
        users(tool.users()).ifPresent(message::setUsers);
        for (Item.Mapping mapping : tool.mappings()) {
            var added = message.addMappingsBuilder().setType(mapping.type()).setId(mapping.id());
            Item.SubjectCheck check = mapping.subjectCheck();
            if (check != null) {
                added.setSubjectCheck(
                        SubjectCheck.newBuilder().setStore(check.store()).setRelation(check.relation()));
            }
        }
        return message;
    }

    Agent.Builder of(Item.Agent agent) {
        var message = Agent.newBuilder()
                .setName(agent.name())
                .setEnabled(agent.enabled())
                .setReportOnly(agent.reportOnly())
                .setListUngranted(agent.listUngranted())
                .putAllClients(agent.clients());
        items.ownedBy(Kind.GRANT, agent.name()).forEach(grant -> message.addGrants(grant((Item.Grant) grant)));
        items.ownedBy(Kind.GROUP_DELEGATION, agent.name())
                .forEach(delegation ->
                        message.addDelegatingGroups(delegation.key().name()));
        return message;
    }

    private static Grant.Builder grant(Item.Grant grant) {
        var message = Grant.newBuilder().setServer(grant.server()).setTool(grant.tool());
        var relations = Hashing.farmHashFingerprint64().newHasher().putUnencodedChars(String.valueOf(grant.expires()));
        grant.resources().forEach((type, granted) -> {
            if (granted.any()) {
                message.addAnyTypes(type);
            }
            granted.ids().forEach(id -> relations.putUnencodedChars("\n" + type + " " + id));
            granted.under()
                    .forEach(path ->
                            message.addUnder(Under.newBuilder().setType(type).setPath(path)));
        });
        for (Item.Condition condition : grant.conditions()) {
            message.addConditions(
                    Condition.newBuilder().setName(condition.name()).setRequire(condition.require()));
        }
        return message.setRelationsFingerprint(relations.hash().asLong());
    }

    private static Optional<Users.Builder> users(Item.@Nullable Users users) {
        return Optional.ofNullable(users)
                .map(listed ->
                        Users.newBuilder().addAllSubjects(listed.subjects()).addAllGroups(listed.groups()));
    }
}
