/**
 * Files as bytes: listing and opening ({@code Storage}), compression, and archives with their
 * limits ({@code Archive}). The kinds of archive that are refused are in {@code scan.IgnoredFiles}.
 * May use {@code format}.
 */
package io.proflake.scan.storage;
