package dev.tagyard.contract.fault;

import dev.tagyard.contract.Contract;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.port.AwkwardTextContract;
import dev.tagyard.contract.port.CommitContract;
import dev.tagyard.contract.port.DocumentContract;
import dev.tagyard.contract.port.DueHintContract;
import dev.tagyard.contract.port.HeadContract;
import dev.tagyard.contract.port.KeyspaceContract;
import dev.tagyard.contract.port.LogContract;
import dev.tagyard.contract.port.OversizedCommitContract;
import dev.tagyard.contract.port.PurgeContract;
import dev.tagyard.contract.port.RaceContract;
import dev.tagyard.contract.port.RedactionContract;
import dev.tagyard.contract.port.ScanContract;
import dev.tagyard.contract.port.TagRecordContract;
import dev.tagyard.contract.port.TaggingRecordContract;
import dev.tagyard.contract.port.TenantIsolationContract;
import dev.tagyard.contract.port.VisibilityContract;
import dev.tagyard.port.Store;

/** A mistake that an adapter could make, and the contract that must catch it. */
public enum Defect {
  IGNORES_THE_VERSION(CommitContract.class),
  CHECKS_THE_VERSION_APART_FROM_WRITING(RaceContract.class),
  LETS_RACING_COMMITS_ALL_LOSE(RaceContract.class),
  IGNORES_THE_CLAIM(HeadContract.class),
  WRITES_DESPITE_A_CONFLICT(CommitContract.class),
  COMMITS_PART_OF_A_LARGE_UNIT(OversizedCommitContract.class),
  SWAPS_DOCUMENTS_BLINDLY(DocumentContract.class),
  POSTPONES_UNSEEN_HINTS(DueHintContract.class),
  PURGES_ANY_VERSION(PurgeContract.class),
  SORTS_BY_UTF_16(ScanContract.class),
  INCLUDES_EXCLUSIVE_BOUNDS(ScanContract.class),
  LEAKS_ACROSS_TENANTS(TenantIsolationContract.class),
  LOSES_THE_FLOOR(LogContract.class),
  FORGETS_ALIASES(TagRecordContract.class),
  KNOWS_ONLY_THE_RECORDS_KEYSPACES(KeyspaceContract.class),
  TAKES_AN_EMPTY_VALUE_FOR_NONE(KeyspaceContract.class),
  IGNORES_REDACTIONS(RedactionContract.class),
  REDACTS_BLINDLY(RedactionContract.class),
  LOOKS_AT_THE_CLOCK(TaggingRecordContract.class),
  REWRITES_JSON(AwkwardTextContract.class),
  CACHES_THE_HEAD(VisibilityContract.class);

  private final Class<? extends Contract> caughtBy;

  Defect(Class<? extends Contract> caughtBy) {
    this.caughtBy = caughtBy;
  }

  public Class<? extends Contract> caughtBy() {
    return caughtBy;
  }

  /** A sound factory's stores, with this defect. */
  public StoreFactory in(StoreFactory sound) {
    return new WrappingFactory(sound, this::plantIn);
  }

  private Store plantIn(Store store) {
    return switch (this) {
      case IGNORES_THE_VERSION -> BrokenWrites.ignoringTheVersion(store);
      case CHECKS_THE_VERSION_APART_FROM_WRITING -> BrokenWrites.checkingThenWriting(store);
      case LETS_RACING_COMMITS_ALL_LOSE -> BrokenWrites.cancellingAllThatOverlap(store);
      case IGNORES_THE_CLAIM -> BrokenWrites.ignoringTheClaim(store);
      case WRITES_DESPITE_A_CONFLICT -> BrokenWrites.writingDocumentsFirst(store);
      case COMMITS_PART_OF_A_LARGE_UNIT -> BrokenWrites.stoppingAtAHundredTaggings(store);
      case SWAPS_DOCUMENTS_BLINDLY -> BrokenWrites.swappingBlindly(store);
      case POSTPONES_UNSEEN_HINTS -> BrokenWrites.ignoringTokens(store);
      case PURGES_ANY_VERSION -> BrokenWrites.purgingAnyVersion(store);
      case SORTS_BY_UTF_16 -> BrokenReads.sortingByUtf16(store);
      case INCLUDES_EXCLUSIVE_BOUNDS -> BrokenReads.includingHighBounds(store);
      case LEAKS_ACROSS_TENANTS -> BrokenReads.sharingDocuments(store);
      case LOSES_THE_FLOOR -> BrokenReads.inferringTheFloor(store);
      case FORGETS_ALIASES -> BrokenReads.forgettingAliases(store);
      case KNOWS_ONLY_THE_RECORDS_KEYSPACES -> BrokenReads.knowingOnlyTheRecords(store);
      case TAKES_AN_EMPTY_VALUE_FOR_NONE -> BrokenReads.takingEmptyForAbsent(store);
      case IGNORES_REDACTIONS -> BrokenWrites.ignoringRedactions(store);
      case REDACTS_BLINDLY -> BrokenWrites.redactingBlindly(store);
      case LOOKS_AT_THE_CLOCK -> BrokenReads.workingOutStatuses(store);
      case REWRITES_JSON -> BrokenReads.compactingJson(store);
      case CACHES_THE_HEAD -> BrokenReads.cachingHeads(store);
    };
  }
}
