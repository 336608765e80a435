package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.access.AdminTokens;
import dev.xokepoint.catalog.access.Administrators;
import dev.xokepoint.catalog.access.GatewayCredentials;
import dev.xokepoint.catalog.access.KeyRotation;
import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.change.Holds;
import dev.xokepoint.catalog.change.Secrets;
import dev.xokepoint.catalog.change.Suspensions;
import dev.xokepoint.catalog.config.Apply;
import dev.xokepoint.catalog.config.Rollback;
import dev.xokepoint.catalog.explain.Explainer;
import dev.xokepoint.catalog.explain.Records;
import dev.xokepoint.catalog.history.Log;
import dev.xokepoint.catalog.mint.Minter;
import dev.xokepoint.catalog.mint.TokenCheck;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.rehearse.Replayer;
import dev.xokepoint.catalog.rehearse.Suggester;
import dev.xokepoint.catalog.review.Servers;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/// All that an administrator can do. Operations block, and refuse with a `RefusedException`.
public record Operations(
        Servers servers,
        Agents agents,
        Suspensions suspensions,
        Holds holds,
        Secrets secrets,
        Apply apply,
        Log log,
        Rollback rollback,
        Minter minter,
        TokenCheck tokenCheck,
        Administrators administrators,
        AdminTokens adminTokens,
        GatewayCredentials gateways,
        KeyRotation keyRotation,
        Records records,
        Explainer explainer,
        Suggester suggester,
        Replayer replayer,
        Live live,
        IntSupplier writesLeft,
        CompletableFuture<?> ready) {}
