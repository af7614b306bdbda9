package dev.tagyard.contract.port;

import dev.tagyard.contract.Contract;
import org.junit.jupiter.api.extension.ExtendWith;

/** A contract whose tests may ask for fresh {@link TestTenant}s as parameters. */
@ExtendWith(FreshTenants.class)
public interface TenantContract extends Contract {}
