package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.items.AdminRole;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// The least role that may use a route, or a controller's routes. Without it, that is `admin`.
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Needs {
    AdminRole value();
}
