package dev.xokepoint.e2e;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/dev/xokepoint/proto/"))
            .importPackages("dev.xokepoint");

    @ParameterizedTest
    @ValueSource(strings = {"pep", "pdp", "catalog", "audit"})
    void aServiceIsKnownOnlyByItsContract(String service) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(
                        service, "e2e", service.equals("catalog") ? "console" : service, "cli.trial", "cli.backup"))
                .and()
                .doNotHaveFullyQualifiedName("dev.xokepoint.cli.serve.Services")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(service))
                .check(PRODUCT);
    }

    /// Trying a policy joins the catalog's reading of files to the PDP's evaluation, and takes nothing else of them.
    @Test
    void aTrialUsesOnlyWhatNeedsNoInstance() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("cli.trial"))
                .should()
                .dependOnClassesThat(resideInAnyPackage(packages("pep", "pdp", "catalog", "audit"))
                        .and(resideOutsideOfPackages(packages(
                                "catalog.offline",
                                "catalog.cases",
                                "catalog.explain",
                                "catalog.refusal",
                                "pdp.offline",
                                "pdp.evaluate"))))
                .check(PRODUCT);
    }

    @Test
    void aBackupUsesOnlyWhatTheServicesOfferIt() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("cli.backup"))
                .should()
                .dependOnClassesThat(resideInAnyPackage(packages("pep", "pdp", "catalog", "audit"))
                        .and(resideOutsideOfPackages(packages("catalog.backup", "audit.backup"))))
                .check(PRODUCT);
    }

    @Test
    void theProductDoesNotDependOnItsCommand() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("cli", "e2e"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("cli", "e2e"))
                .check(PRODUCT);
    }

    @Test
    void theGatewayHoldsNoPolicyLogic() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("pep"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.xokepoint.policy..", "dev.cel..", "dev.openfga..")
                .check(PRODUCT);
    }

    @Test
    void thePepAndThePdpKeepNoDurableState() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("pep", "pdp"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.xokepoint.database..", "java.sql..", "javax.sql..")
                .check(PRODUCT);
    }

    @Test
    void clientCommandsLoadNoServer() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("cli.client", "cli.terminal"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("cli.up", "cli.serve", "cli.stores", "proto"))
                .check(PRODUCT);
    }

    @Test
    void modulesFormNoCycle() {
        slices().matching("dev.xokepoint.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    private static String[] packages(String... names) {
        return Stream.of(names).map(name -> "dev.xokepoint." + name + "..").toArray(String[]::new);
    }
}
