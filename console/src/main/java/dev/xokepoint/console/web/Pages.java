package dev.xokepoint.console.web;

import dev.xokepoint.catalog.admin.AdminServer;
import dev.xokepoint.catalog.admin.OfConsole;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.MediaType;
import io.micronaut.http.annotation.Consumes;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Produces;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// A controller of the console. [Guard] lets in only an admin, unless a route `@Needs` less or is [Open].
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Controller
@OfConsole
@Consumes(MediaType.ALL)
@Produces(MediaType.ALL)
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
public @interface Pages {}
