/** The settings of a server or a command, and the YAML file that holds them. */
@NullMarked
package dev.tagyard.app.config;

import org.jspecify.annotations.NullMarked;
