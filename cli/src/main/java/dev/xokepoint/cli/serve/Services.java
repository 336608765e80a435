package dev.xokepoint.cli.serve;

import dev.xokepoint.audit.Audit;
import dev.xokepoint.catalog.Catalog;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.pdp.Pdp;
import dev.xokepoint.pep.Pep;
import java.time.InstantSource;

/// The only door from the command to the services, so that client commands load none of them.
final class Services {
    private Services() {}

    static Service start(Role role, Settings settings) {
        var clock = InstantSource.system();
        return switch (role) {
            case PEP -> Pep.start(settings, clock);
            case PDP -> Pdp.start(settings, clock);
            case CATALOG -> Catalog.start(settings, clock);
            case AUDIT -> Audit.start(settings, clock);
        };
    }
}
