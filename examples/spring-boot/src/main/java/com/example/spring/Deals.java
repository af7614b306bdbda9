package com.example.spring;

import dev.tagyard.api.TagyardApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Deals and their tags. The starter provides Tagyard, embedded or remote. */
@RestController
@RequestMapping("/deals")
class Deals {
  record Deal(int amount, String stage) {}

  private final TenantApi acme;

  Deals(TagyardApi tagyard) {
    acme = tagyard.tenant("acme");
    String big = "state.amount >= 50000 && !state.stage.startsWith('lost')";
    acme.rules().save(Rule.when("big", big, Action.apply("big-deal"))).join();
  }

  @PutMapping("/{id}")
  CompletableFuture<Collection<String>> save(@PathVariable String id, @RequestBody Deal deal) {
    return acme.putState(EntityRef.of("deal", id), deal).thenApply(Entity::tagNames);
  }

  @PutMapping("/{id}/tags/{tag}")
  CompletableFuture<Collection<String>> tag(@PathVariable String id, @PathVariable String tag) {
    return acme.apply(EntityRef.of("deal", id), Apply.tags(tag)).thenApply(Entity::tagNames);
  }

  @GetMapping
  CompletableFuture<List<String>> find(@RequestParam String q) {
    return acme.entities(Search.where(q).ofType("deal"))
        .thenApply(page -> page.items().stream().map(EntityRef::id).toList());
  }

  @ExceptionHandler
  ResponseEntity<List<String>> refused(Refusal refusal) {
    return ResponseEntity.status(refusal.code().isTransient() ? 503 : 400)
        .body(List.of(refusal.detail()));
  }
}
