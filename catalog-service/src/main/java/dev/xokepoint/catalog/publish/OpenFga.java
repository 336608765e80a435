package dev.xokepoint.catalog.publish;

import com.google.common.base.Throwables;
import dev.openfga.sdk.api.OpenFgaApi;
import dev.openfga.sdk.api.client.ApiClient;
import dev.openfga.sdk.api.client.ApiResponse;
import dev.openfga.sdk.api.configuration.ApiToken;
import dev.openfga.sdk.api.configuration.Configuration;
import dev.openfga.sdk.api.configuration.Credentials;
import dev.openfga.sdk.api.model.ConsistencyPreference;
import dev.openfga.sdk.api.model.CreateStoreRequest;
import dev.openfga.sdk.api.model.ReadRequest;
import dev.openfga.sdk.api.model.ReadRequestTupleKey;
import dev.openfga.sdk.api.model.RelationshipCondition;
import dev.openfga.sdk.api.model.TupleKey;
import dev.openfga.sdk.api.model.TupleKeyWithoutCondition;
import dev.openfga.sdk.api.model.WriteAuthorizationModelRequest;
import dev.openfga.sdk.api.model.WriteRequest;
import dev.openfga.sdk.api.model.WriteRequestDeletes;
import dev.openfga.sdk.api.model.WriteRequestWrites;
import dev.openfga.sdk.errors.ApiException;
import dev.openfga.sdk.errors.FgaError;
import dev.openfga.sdk.errors.FgaInvalidParameterException;
import dev.xokepoint.catalog.items.Item.StoreId;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Trust;
import dev.xokepoint.policy.relations.Fences;
import dev.xokepoint.policy.relations.Model;
import dev.xokepoint.policy.relations.Relation;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/// The owned store, through OpenFGA's SDK. No request is repeated, and a failure is a [StoreException].
public final class OpenFga implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    /// The answers which say that the store is not as a Write expects.
    private static final Set<String> MISMATCHES =
            Set.of("write_failed_due_to_invalid_input", "authorization_model_not_found", "store_id_not_found");

    private interface Request<T> {
        CompletableFuture<ApiResponse<T>> send() throws ApiException, FgaInvalidParameterException, IOException;
    }

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();

    private final ApiClient client = new ApiClient() {
        // The SDK would build a client, with its thread and connection, for each request.
        @Override
        public HttpClient getHttpClient() {
            return http;
        }
    };

    private final OpenFgaApi api;

    public OpenFga(Settings settings) {
        String url = settings.require("OPENFGA_URL");
        var configuration = new Configuration().apiUrl(url).maxRetries(0).readTimeout(TIMEOUT);
        settings.find("OPENFGA_KEY").ifPresent(key -> configuration.credentials(new Credentials(new ApiToken(key))));
        try {
            configuration.assertValid();
            api = new OpenFgaApi(configuration, client);
        } catch (FgaInvalidParameterException e) {
            throw new StartException(Settings.PREFIX + "OPENFGA_URL must look like http://127.0.0.1:8080.", e);
        }
        if (!url.startsWith("https:")) {
            settings.requireProtected("OPENFGA_URL", URI.create(url).getHost());
        }
    }

    /// The users of the store's fence tuples. A sound store has exactly one.
    List<String> fences(String store) {
        var request = new ReadRequest()
                .tupleKey(new ReadRequestTupleKey()._object(Fences.OBJECT).relation(Fences.RELATION))
                .consistency(ConsistencyPreference.HIGHER_CONSISTENCY);
        return call(() -> api.read(store, request)).getData().getTuples().stream()
                .map(tuple -> tuple.getKey().getUser())
                .toList();
    }

    /// Swaps the fence and changes the tuples, all or nothing, in strict mode. False if the store is not as planned.
    boolean send(Write write) {
        List<Relation> removals = new ArrayList<>(write.removals());
        List<Tuple> additions = new ArrayList<>(write.additions());
        if (!write.predecessor().isEmpty()) {
            removals.add(fence(write.predecessor()));
        }
        additions.add(new Tuple(fence(write.fence()), null));
        var request = deleting(removals)
                .authorizationModelId(write.store().model())
                .writes(new WriteRequestWrites()
                        .onDuplicate(WriteRequestWrites.OnDuplicateEnum.ERROR)
                        .tupleKeys(additions.stream().map(OpenFga::keyOf).toList()));
        try {
            call(() -> api.write(write.store().store(), request));
            return true;
        } catch (StoreException e) {
            if (MISMATCHES.contains(e.code())) {
                return false;
            }
            throw e;
        }
    }

    StoreId create(String name) {
        String store = call(() -> api.createStore(new CreateStoreRequest().name(name)))
                .getData()
                .getId();
        var model = call(() -> api.writeAuthorizationModel(
                store, client.getObjectMapper().readValue(Model.json(), WriteAuthorizationModelRequest.class)));
        return new StoreId(store, model.getData().getAuthorizationModelId());
    }

    /// Deletes the stores of this name, and returns the fences that they had. A deleted store still
    /// answers, so its fence goes first: a PDP that missed the push must block, not decide by it.
    List<String> retire(String name) {
        List<String> retired = new ArrayList<>();
        for (var store : call(() -> api.listStores(null, null, name)).getData().getStores()) {
            if (store.getName().equals(name)) {
                for (String user : fences(store.getId())) {
                    call(() -> api.write(store.getId(), deleting(List.of(fence(user)))));
                    retired.add(user);
                }
                call(() -> api.deleteStore(store.getId()));
            }
        }
        return retired;
    }

    private static Relation fence(String user) {
        return new Relation(user, Fences.RELATION, Fences.OBJECT);
    }

    private static WriteRequest deleting(List<Relation> relations) {
        var deletes = new WriteRequestDeletes().onMissing(WriteRequestDeletes.OnMissingEnum.ERROR);
        for (Relation key : relations) {
            deletes.addTupleKeysItem(new TupleKeyWithoutCondition()
                    .user(key.user())
                    .relation(key.relation())
                    ._object(key.object()));
        }
        return relations.isEmpty() ? new WriteRequest() : new WriteRequest().deletes(deletes);
    }

    private static TupleKey keyOf(Tuple tuple) {
        Relation relation = tuple.key();
        var key = new TupleKey()
                .user(relation.user())
                .relation(relation.relation())
                ._object(relation.object());
        return tuple.expires() == null
                ? key
                : key.condition(new RelationshipCondition()
                        .name(Model.UNEXPIRED)
                        .context(Map.of(Model.EXPIRES, tuple.expires().toString())));
    }

    private static <T> ApiResponse<T> call(Request<T> request) {
        try {
            return request.send()
                    .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException | ApiException | FgaInvalidParameterException | IOException e) {
            String code = Futures.cause(e) instanceof FgaError error ? error.getApiErrorCode() : null;
            throw new StoreException(describe(e), Objects.requireNonNullElse(code, ""));
        }
    }

    private static String describe(Exception failure) {
        return switch (Throwables.getRootCause(failure)) {
            case TimeoutException _, HttpTimeoutException _ -> "no answer within " + TIMEOUT.toSeconds() + " s";
            case ClosedChannelException _ -> "it refuses connections";
            default -> Trust.explain(failure);
        };
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}
