package dev.tagyard.client;

import dev.tagyard.api.NamespaceApi;
import dev.tagyard.api.RulesApi;
import dev.tagyard.api.TagsApi;
import dev.tagyard.api.WebhooksApi;
import dev.tagyard.api.rest.JobJson;
import dev.tagyard.api.rest.QuestionParameters;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.JobSearch;
import java.util.concurrent.CompletableFuture;

/** The calls that a tenant and the system share. */
abstract class RemoteNamespace implements NamespaceApi {
  final Resource resource;

  RemoteNamespace(Resource resource) {
    this.resource = resource;
  }

  @Override
  public TagsApi tags() {
    return new RemoteTags(resource.child("tags"));
  }

  @Override
  public RulesApi rules() {
    return new RemoteRules(resource);
  }

  @Override
  public WebhooksApi webhooks() {
    return new RemoteWebhooks(resource.child("webhooks"));
  }

  @Override
  public CompletableFuture<Page<Job>> jobs(JobSearch search) {
    return resource.get("jobs").query(() -> QuestionParameters.write(search)).page(JobJson::read);
  }

  @Override
  public CompletableFuture<Job> job(String id) {
    return resource.get("jobs", id).send(JobJson::read);
  }
}
