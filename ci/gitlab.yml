# GitLab runs this once .gitlab-ci.yml says "include: ci/gitlab.yml".
.farfield:
  image: debian:12
  interruptible: true
  variables:
    CCACHE_DIR: $CI_PROJECT_DIR/.cache/ccache
  cache:
    key: farfield
    paths: [.cache/ccache]

goldens:
  extends: .farfield
  stage: test
  parallel: 4
  script:
    - ci/probes --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out golden-shards
  artifacts:
    when: always
    expire_in: 1 week
    paths: [golden-shards]

golden-report:
  extends: .farfield
  stage: .post
  when: always
  dependencies: [goldens]
  variables:
    GIT_DEPTH: "0"
  script:
    - ci/report golden-shards $CI_MERGE_REQUEST_DIFF_BASE_SHA
  artifacts:
    when: always
    expose_as: Golden report
    paths: [golden-report/]
    reports:
      junit: golden-report/junit.xml

tests:
  extends: .farfield
  stage: test
  script:
    - ci/test --label-exclude golden
