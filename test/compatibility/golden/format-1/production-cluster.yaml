apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    cdk8s-shardingsphere/files-of: orders-zookeeper
  name: orders-zookeeper-1f6a1003d6
  namespace: orders
data:
  logback.xml: |
    <configuration>
      <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
        <encoder><pattern>%d{ISO8601} %-5level [%thread] %logger{0} - %msg%n</pattern></encoder>
      </appender>
      <logger name="org.apache.zookeeper.server.NIOServerCnxn" level="WARN"/>
      <root level="INFO"><appender-ref ref="console"/></root>
    </configuration>
  zoo.cfg: |
    dataDir=/data
    clientPort=2181
    tickTime=2000
    initLimit=10
    syncLimit=5
    maxSessionTimeout=40000
    maxClientCnxns=0
    quorumListenOnAllIPs=true
    autopurge.purgeInterval=1
    autopurge.snapRetainCount=3
    admin.enableServer=false
    4lw.commands.whitelist=ruok,srvr,mntr
    server.1=orders-zookeeper-0.orders-zookeeper-headless.orders.svc:2888:3888
    server.2=orders-zookeeper-1.orders-zookeeper-headless.orders.svc:2888:3888
    server.3=orders-zookeeper-2.orders-zookeeper-headless.orders.svc:2888:3888
  zookeeper-probe.sh: |
    set -euo pipefail
    exec 3<>"/dev/tcp/127.0.0.1/$1"
    printf %s "$2" >&3
    [[ $(cat <&3) == *"$3"* ]]
  zookeeper-start.sh: |
    set -euo pipefail
    echo $((${POD_NAME##*-} + 1)) >/data/myid
    exec zkServer.sh start-foreground
immutable: true
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: orders-zookeeper
  namespace: orders
spec:
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/instance: orders-zookeeper
              app.kubernetes.io/name: zookeeper
      ports:
        - port: 2181
          protocol: TCP
        - port: 2888
          protocol: TCP
        - port: 3888
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              apps: orders
      ports:
        - port: 2181
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: orders-zookeeper
      app.kubernetes.io/name: zookeeper
  policyTypes:
    - Ingress
---
apiVersion: v1
kind: Service
metadata:
  name: orders-zookeeper-headless
  namespace: orders
spec:
  clusterIP: None
  ports:
    - appProtocol: tcp
      name: client
      port: 2181
      protocol: TCP
      targetPort: 2181
    - appProtocol: tcp
      name: quorum
      port: 2888
      protocol: TCP
      targetPort: 2888
    - appProtocol: tcp
      name: election
      port: 3888
      protocol: TCP
      targetPort: 3888
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: orders-zookeeper
    app.kubernetes.io/name: zookeeper
---
apiVersion: v1
kind: Service
metadata:
  name: orders-zookeeper
  namespace: orders
spec:
  ports:
    - appProtocol: tcp
      name: client
      port: 2181
      protocol: TCP
      targetPort: 2181
  selector:
    app.kubernetes.io/instance: orders-zookeeper
    app.kubernetes.io/name: zookeeper
  type: ClusterIP
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: orders-zookeeper
  namespace: orders
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/instance: orders-zookeeper
      app.kubernetes.io/name: zookeeper
  serviceName: orders-zookeeper-headless
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: orders-zookeeper
        app.kubernetes.io/name: zookeeper
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /conf/zookeeper-start.sh
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: ZK_SERVER_HEAP
              value: "256"
            - name: JMXDISABLE
              value: "true"
          image: zookeeper:3.9.4
          imagePullPolicy: IfNotPresent
          livenessProbe:
            exec:
              command:
                - bash
                - /conf/zookeeper-probe.sh
                - "2181"
                - ruok
                - imok
            failureThreshold: 6
            periodSeconds: 10
            timeoutSeconds: 5
          name: zookeeper
          ports:
            - containerPort: 2181
              name: client
              protocol: TCP
            - containerPort: 2888
              name: quorum
              protocol: TCP
            - containerPort: 3888
              name: election
              protocol: TCP
          readinessProbe:
            exec:
              command:
                - bash
                - /conf/zookeeper-probe.sh
                - "2181"
                - srvr
                - "Mode: "
            failureThreshold: 3
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 512Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /conf/zookeeper-probe.sh
                - "2181"
                - ruok
                - imok
            failureThreshold: 60
            periodSeconds: 5
            timeoutSeconds: 5
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /conf
              name: files
              readOnly: true
            - mountPath: /data
              name: data
            - mountPath: /tmp
              name: tmp
      enableServiceLinks: false
      securityContext:
        fsGroup: 1000
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/instance: orders-zookeeper
              app.kubernetes.io/name: zookeeper
          maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
        - labelSelector:
            matchLabels:
              app.kubernetes.io/instance: orders-zookeeper
              app.kubernetes.io/name: zookeeper
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
      volumes:
        - configMap:
            name: orders-zookeeper-1f6a1003d6
          name: files
        - emptyDir: {}
          name: tmp
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 10Gi
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: orders-zookeeper
  namespace: orders
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: orders-zookeeper
      app.kubernetes.io/name: zookeeper
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    cdk8s-shardingsphere/files-of: orders
  name: orders-ed7d00a18e
  namespace: orders
binaryData:
  launcher.jar: UEsDBAoAAAgAAAAAIVAAAAAAAAAAAAAAAAAJAAAATUVUQS1JTkYvUEsDBBQAAAgIAAAAIVCyfwLuGwAAABkAAAAUAAAATUVUQS1JTkYvTUFOSUZFU1QuTUbzTczLTEstLtENSy0qzszPs1Iw1DPg5eLlAgBQSwMECgAACAAAAAAhUAAAAAAAAAAAAAAAAAYAAABjZGs4cy9QSwMECgAACAAAAAAhUAAAAAAAAAAAAAAAABUAAABjZGs4cy9zaGFyZGluZ3NwaGVyZS9QSwMEFAAACAgAAAAhUFwOGsdIDQAAPhwAACQAAABjZGs4cy9zaGFyZGluZ3NwaGVyZS9BZG1pc3Npb24uY2xhc3OtWQl4FOd5fr/dFbNafoOQLBshBAMWRtJKLLaxgxG2EULgFTqwAGEUYzzaGUkDq931zKwAx83Rus3R9KB1k0DSNHUPetiN7cKKo016JE3ruHf69G7Tu02b3ldsHPJ9s8NqJa2EnCc8sPPPf3zn+x3/8NrXr34GwDZ6n4YQYX3KPLndTbgThmPamXE3N2E5VmKflbEcw7OzmRgiqNKwTEFDlFBzwpgyEmkjM54YHD1hpTzCsp12xvYeJoRbWoejiBH2H5qw9CnDsY3RtKUfGBp8/OjxA4N7jh9O7tFtV89kPd21vC160tMn866nT2TTpu7xmVzW3Ozqk5ZnmIZnbMnb5pYYFG7TsEJhJWoITRXF7TPymRSPCBHXy+YIm1r6ZgQ96Dm8tbO1bKrHcbJOZzVqUafhdoV63EFYV5F2lzlpuy5bgjVNW+a4cGnqqyyGv8xkV6NBwxqFRqwlNC6ylxB1rHHb9Zwz7IrKVIeCDb64DfKzXkHHBjY424tQO19V2XSXQrNsikwY7oRM3K2wWSai2VHXM1JpK8Zytiq0iV9XpBzL8KzkWNeoa2U8WWpX6JClCK+YMSaQUNgqE6tMJ5vrMZy0bTl9luFabjXuxX0atincjwcW0viQPckvhKp9Q13dPQTqFS7bFR7EDoKWyqbTPp4iLb2tw2LDnQoPgXG1fLyERpcRWFQ379npRB8bpnM5dqFLw26FbuxhTWYvs762J6ezbOw7WlrLTieDeaawF/s0PKqQRC8bdP4Wlo/NOGCd9nyYj8iJPoV+DLC8GX/69pZygBWDgx1BuCuGxzCk4aDCIRyeFUJFdzGwrKfzRpqVq2+ZT6N1RKgcUXgcR3mraxkMQzbfiPjknQpP4BiLZ7vJzGHXIjS3VIbRTEgzRTl6XOEpGCz/iazN4H5kCecWgj1joFNIphRMkeY2291t8YaDlmVapoYxwp1ztd6dt9Om5cRgoSoKmw1ocGJggpIFdC/LKcIydVk+qZDGJKtu5HJWhlXvuEV0z2LQKSSyQiI35+RN+y560lFwISjysje9NdvTAX9Rf0rhFE4TqsccyxriRctHS1LC4xmFd0lsRId6ugeHe4aORvFthL2G7sg+PTumn8o6J1l723TbdcPVjXRav+d+3XAsfcLi/Dh65maKdGV30VSpbGbMHneF+XsU3ov3EWLCfCA/OSrZhblzlBG+Q9L3c4SGlt7kfNlHOOCExHcpvN9HhJhewwcJdTOh0OU4xhmJKEHjdyt8WEKTM6LEfwwfwPcKi+8TFmUh1l0Mah88w7KLA/UHCGsWxlE1zmK9JIYfUvgIPsosTCtteWzJ9QsAtAg/Ib8a5xTO4+OSTfKOw3mMo69lAdSW4Vpq3JCkkU8q/Ag+JUHmcdJjyDXOShjFWbEaPzpruYq+oPBj+HG2mGdJqulaSgzN0BvjqiWTiQOOZdopzr+cin4SFzT8lMJP42duRs185owjI3Om3/BSE4QNLYvTbB2pZZe9KKK+RNi1gIylOncrEaP4NAMrkWGvv4JXNfy8wkVcWqg0D5XKWzQ1wWHFXiHsrhDAfVlnPGHkDK7jiWey2ZOWlbOcxBFRkUOxdW7WlwIxrXBZYiqWNlyvCPkornJqHJfI/QWJ+V8krOV6smCIi9c/q/BLkpijHE2eYWdcof0rCr+Kz3EsC+0glilZixB+TQz5BTF7cgnO/A2F18ST1ZlsxvIdVoswXhcav0nQW5ZA4rcVfge/y6gcs9OeRPWDt3L4gpgVcr+v8CVJFFWpbD7jVaH4Z1cUf8T50ZhJQ34WKmVkt9ilSVbyJrKun7EkoDl3/ynHm9QQTtdR/DmDtl0/NWGnJnQumbyZO75impIU85cKX8ZfMXMOTlHFuHXEzPV8pdy/aF1ajb9R+Fv8HYepycWTsHMpYVoRjoM5HzH/oPCPgpiwYZqSXr+i8M9SJCI5w5uQia8q/Cv+jV3mWKmsY0phH6lYNF7Bfyj8J/6LtxY7ML8Qzw+OCjovJKDw/x+F/xWBYsX8fIDFiuL/CZDFNxTe9KVlTHC+fQtf13BD8SK3F3pFwxzxMZE0D0ijoHUPHh441LOH3UkhRWGKcNNlmFNGJmV1C6TEr9vevl/9GkTLFGk+xWwqlc+dGRT8JU03StUcoFKXmJYepeUsqg9QCSvdzuh5huQcvEXpNjZrIpM1LT6/kgt3cZxIZSdzec867r+xRWiVolqxyG2nAkV9i8nK7Yrqie8GkewpaT4jHPMjUVrNuSARpTUc1o7lWs6UZXZwyqG1nHKoSVJOcrGu4jFar0gn7sW1KSOdtwbHBCAVjnRG6S52YqIo1nFbwEabFN0tXYY2ZjuulzSj1MLiMP+z1Mawozhhc8vIUjqkTjnTwXWbthB6l+qxxXHZmxQ/nsVXGNt0j6J76T7BdnZy0mYD17VU8rqi+xU9QO/ggEpnx+d0wTel5yvBWXpQ0Y7izcfOcB9COxU9JFm6yu+iZMcjinYJkPle5WPfDBJcfisnAtqjqIf2skC2OzglONUXbSp6pfc+S48qSkqdiYxyhArb/Yr6/GZOigN33Rzgy4a6Bvb1HGQMdfM1xTMy3rC4NsysGXl7FmTj3xiXFPDDLEA3I5ZZHOT728l+I3dILtiMBMPzrMkc23fdQt1OUR/GUs/plJXzr1IaHeHbQsUsst9/lLZqxAZdNyNRUmLcyec8yyzt4VA4aI9nDC/vsESDbzv8dy6Yzx72VX/2W0rxbdYQNnnamBw1jWapc8333bIZHeFbZHCidBdovle+SySXcDvji2pweNY9qvkevjyWFvzrXvPWhRu6csvcQtaa3dmsx52Ckeu3uLqb7splNBajcZrQyFZ0gk4SNs6YzM5MsTUTfb4ofMIYM1J8SeYeb/lk+dvr5XEcHCoyeNTImGnLbe5jt+Rzi+N/1sFDZ3LWN7dYZLn42db5q93c8Ry0uamqwWG2SkZqVFbRKKVq6MmVGjky4Soy+G0Z5eVtStFxeqoGx3jijEw8o+gYPUlQyQy7pJuTBtdkjfj+t2lJ9tHoPbPir9JWzkDFzdjKbVaE084yrKF+fI7T1QC/hWiQ5+txB49r5cOU/9SxwX82+8+QfCDi5yr+p9EBPvkYj/p5Xujd3TaNcPsXUF1bfRnLP9sWv4RVbfGLuPMSmtraL2FdW8clbHyFdxIN8W896AZWIKKhVsNqDY/xXz8Vb4YXkF7F3Qj3Hahqu4hNLxcTNR2kQywtL1MjtyuSQL/Ky6sKaCk+4izHFhm+insKeIeMLqLzCh4h9MWvoIdwDvfxYD9xW0/97RcxyHs2FnDgHFbz2/A5lrt9GiPnUC3PJ1++cOO1ilT2LkAlLlTOo1lOj57D2rZrsI5OY7x2ooAT7QVkCnj6EjYRE55mYfM7G8+jvijxGZG49ll/lY/RUV5/d6NQDldP49un8Z0vlwy4Ftp1tGrYe/8bCF2H4tGbeNQfryE67Ls4RMP0ODtoK6JFo/G9PAypeaMVVRqYUekaPnCUFfnQNL6ngO8f6Ah2tHYEO87uiDRELuIHmc46X20lFBsiBTx/4caXLtz49IyrV6Pqunyl3fsWNmggHsS/hhBLOkfKJ3As8Hwvv4lrO4o+/Vh/nO32ifNYw4D60BX8MKH9Kn4UuIKfCLFQWuQCIuEXSwyXI3wdm5lVeBcxJbNEdwO/hQR8JTptV/GzAZ0XfYCF5DtJYKxhRrZgeweL0VT7c1TAy31FuxViRlf8pl+vsF/1Aq6xX6/gMyJQTOf1Cze+rL9UkimG0Fuo17ArsnGO2qdwOhDvSKB2Z3hnY83KF7CtyOyXG5+qWZmLPPVQyWcs+Nqr+LwI/uvCr2rti88RXbjxepkRYmKEEG19g/0dkm95gVKO/w4cK9ngKr4olH4rxD+/x30w/uD5j5fB9g9ZvXgZbNvigo1p/PHNDX8SbKj9Mx7wrmn8xQxMw6DtcxR+f0mWCyyLKPzhgGJ/u6jItP76Cv4+hCPy2sSv/xQPF/AvBfz77On/rv2/eXNfK5t7FdcFl/H2aTYOh7MMqvg3ELyOooHkdRSrIHq1xJLFLquarYBcQQIFvhgg5CWffUBXpGBydaSKROdKOXfbisrb4gWqKZsLP9y0KoIXsCfeVKC683hgNi2q8Wnd6f828C/vamSqTZdpXYnGc2EGybWZyFSCEZPeRBejhEb8QvBO/hcuKfhB+Q8efp6cK/TGotADvhQd5XI+EKmPsDzNL2B7uYgdc+SrjxQFLDv6XITF+3y5eBwz7VwY6A08NCOefCNA2BdvPye2Zfx8JFxHmy9T647INZw9Gpek1BCpDk9T+44qX4iGqgIlJDsFrGSuvUBbOy7TtoYqv7iUOzlg9kRNTGpzEJ5tzFrqUR3zartI2zntnZ+Xezi4Vu0iPsdFPji3Kcg6K+IXqXPNpyodUXwkJF1CcOReNrscaeQjDwflIX47dRWouyLLBp8ltx3B+W2iCD+biufv5Mc+FrmXSVjPf7IShUZJlWT6akbIYvumaZJywejp0sijU8HoNM+9y080RM/Su+m9aPgGUEsDBBQAAAgIAAAAIVDURU6LnQQAAMoIAAAlAAAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvR2VuZXJhdGlvbi5jbGFzc4VVW1cTVxT+TjJhhjDYGLmlKKTa1hDBUWorClowpBiMQhPAEtviwByTgZDEmYnU3u/39r2P7YsvPrRrleAqa/UH9Ee13WcyEi6hnYecs/fZ+9v7fGfvnb/+/uNPABfwYxA++GVIKgJoYQit6g90raiX8trM8ipfcRhaxsyS6Vxl8McGFmQoDMdco6pjFrUJy9Ifpk3bCUKGvxVtUGW0qziCZxj6V4y1EVuzC7plmKW8XSlwi2tTvMQt3THLJcIuct3mNsVNNzAF3KiAOqoijGNkVaquL3OLgU0LdaeKLnQzBCxKk5M2JbQRFc+il0Eq6HaBIZxu3CTrWBTehTyhog/9BGlzvcgNcs4J9XMqTopISlG3nXmbGwqep7NoEC/itIyYigHE97BTx6Qk7ErRJJZOxw4GHLhzUCcQB1UM4SxDq11dtj2czlhqoJn1OZyXMaziJVxgONIwSJeFV2tFt2xe33c2y2A6iFdwUcaIiku4zHC0YZIqOTwvWFVcEBIPwUgp6BNpX1FxFa8Sd/x+VS/a+6zr5TI6kAsSnxOinK4xRGLTqYOIuWlRSJMM3fuPrlXNosGtIBLwK5hikOvvFFWQokRtzkUhRcX5DRVp3KRs9EqFl+glh5rlfkDlRRgVEDMCYpbheDPudxtmVGQxRwk45afv3hFr8lwKFqhq8sLlDYG9KLCnD8dWcIehXcvvdIStCfbeUvG2CCeV9HUuFHdV6K6iojsFBSvEi1bvHAXUAJLmOeZVFFw7x+JcwSpDn1YqG9zWVsrrlarDl+rSRtla49aSaQinoop1UC/K90zLdlKG2+j05hWGtkZm9AJUKu3RWN03aho2qahk2JCCB7QMMARvz2RuJDNLqcksmSboOo5echb0YpX7AQlkkZm4NZVcyqZySdJgnKJmkomZzGRWwYcM6m4qqLfmMskknXxCKWlC0Zo18yXdqVp06bP7JsZYuum0SQuaRq+OEikJujuButXOcL1JuRzU0OP9zxAj5BaLr5QtQzRErklVEBdZR19Zu6lX5vTlIsUO1h9vll6TDuuMpgxPlsob4q4SFWWO2r+NBjQQRA820E0UvkOSDw9JfneX/B7J76N3R/6A5I92yR8jJGYp7UNieLorjUt3pYHorie9c5rd5Pep6/cZxYfoZdJ8TrsR+KHQOhjfAotvQ17cQusmgvH+TYTiJzbREY9Im+iJdwY2cTze1bKJ6G8Qn4Iv8KWHcgWt9HcBnD8TPlXDC5eluFTDmSfQLga20bbYFYhI0vATvByRAsPh0YjkH65hLLqF8V9R/77C1x7UPCUpCBrcRoJySfb+BCX82iMEwtdrmI7/jo4abokoYt9DSw2vCxSGb+i3G75ZGYl/SPTJaHN/EzLNOogO9EKcojszYeyFCM/X0UI13PbQxKfvcvDtdcgJhxrebIQX37eHOpDtEtmGl/c6FA6PYDSN8N1/RbgnIph7HWgQeA4dnoMiKAyNFx57Ft/jB8/iHNEimI/0Etjazwi7a2j87i+QpUeQ/I93aA7A1029zsQU9byTHqmXnt6g3LhB+H59vyaezvb2BCwZQlHdk/K/UEsDBBQAAAgIAAAAIVBKZpf+jAsAAHwYAAAjAAAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvTGF1bmNoZXIuY2xhc3OdWAd8G9UZ/3+25JPFZViOMcoUJkN2bIuEFBI7QDwynMgDW3EiGzAX6SKLyHfi7mTHtHTTvSelu6VNJw2hlV2cAF20pVBK6R7Qlu5BF12/QtPv3cmyZcuJW/9+53fv3fe+983/9z09+J977gWwjVQvSlAqwSXDjTLC8huVUSWUUrREqPvIjWrMIpTtTGpJ6ypCabC2X4KHsCYWP7bdDJnDihFPagkzPawaaiisZLQYv3ngJdTqRqJRSSu80FhI15g29OPjja26bpmWoaS9kLFEwlIZy7CcsGxGgLaUYpqEpQnVsl/DuhJXDYI/WBueQ+V8aha8fDIqsYIgHdWNLmVEJVwZnEXeZxksSvPAAhzmcW6WcCFhXVGNe4Qme5Ip1ZRwUYHtnFO8WIlVElbLWIO1hEr7u5bUQ0d5T6hHsYZZvVJWj9BcRMbB+Us58Qp4sNZVCAj/XUyoDhajEH67ZCG/9aqJJHtiXLDZIGMjNrHxTNUYVQ0Wb0WBsXNiCNJaGXWCtCyeTKimJZbqZTSIpXKN7W6y8zm6ahASol1K2FFExcWsCOG3ElYVDzo1nlANL7ZgmzjmOYSaYPicajI/ESZXyNiOHewUNj/70eJQT+pauz6iJDXBJKe1qcYyRtIaD82lYRs0Y6eEK2VchasJa89NTlgiwliPq316xohxVK6ed8TMV2beglYJbTLasZtw0UKEhAuYbViPKeIoDsFppppqhQ72hpnRXuyT0CFjv/CMPPsju1kozwEigSeri5otomqKFrODo0tGN3oIrmHFHCZsLOLPorEioVdGHyIEtxIfSXK0dy7gI8ebxWJgIXrFFMbqxyEJh2VEMUComNndoVlqQkCGJ60YpspTQlUxsTu8OIBrRQRdR7j6fBF0LmE6RHgN4QYJiowjiBXI05vRrKSAJC8bPj+pKkix3DLjjloAKZFhQ1XiXiTA7krKuBHHpnlnrGQqB9cCLw31pkzSULt0rSuTSs1xlENW4Kjcko8LwogMDTqDkpHhaNq2gCFyMdE8R2xNOZJSmz24ieVO5YpBg6GmhF28iMMU9mUP1AaL7SuW+MKSozLGcJwLgxKP9w1nrLg+pu3T9WNzPOmYh/d4cDPbIH++fboPhBERiLfIeD5ewHmQ1FqV2LGEoWe0+ByJ5gNRXkbB/UWcynnuVjI+7uMK+hJht5cSLjt3YBc1mISXMW7PPb81k0zFBbLdilLx75UyXoVXM9wq6bQqZG5YVPrl2DSL+H6tjNcJEHBZhqoKnm+Q8Uax4LH06YJVhTfLeAveyiYyVatrGscXSBs2x9uZnwA4Ce9gMC1SsgTYvlPGu/BuLgwc9p2qNayz/LvOU/Gc6jtbI0M9muJADTkcmPF78T4J75fxAXxwGiOLELLNktqofkydU4JyYT+4qOSQ8CHC5vlHdDBnB3wjisHa7T4eU9Ni6sUdOCHjI/go21dAv5IxVVGfawuDVh+zg8CLj+MTEj4p407RhlUWoeEUSLOVrD6LIzdi2NX1JO6ScErG3fh0Yf8xblrqCLtGPS7w1hW0YSmOrIwJTLIj2LntijoiaoYrOOB8vEfGlDjcbVqKYUk4w1WtaDS3MIqbJivpwX2cDT293YejQz3d7UMHO9qFTJ+T8XlRKMpYb1Ub9eI0vihy/0uE9v8V+YvDwml8WcZX8FUuYYrFmqZZybXB81SJ0/iajIfsgNePsI6xlCrh64Tt3KuGnF41dDMji6qmVSN0wB7y/lzfxUV393EuAGZ+TcI3GCQXudvZn9/5zcWe26rE+7kT49dZu7+1+HNbMtZwfu7BdwgXD+i6QxfgMOawNAPWcNIMOI1cQLECXjyGfR58nzBQHxgbTsaGA2OKGRjj7oMdGhhLWsMBRdMtNm9joJc36YbKPNQci/qAbgQSyVE1ENO1o8lE4wjrHlACmjoWyLeGjQKPfyjjR/gxxyCzSBM2nAfTdhuGbnAuPsEd+awqn0qpCSXFeWGps/LvcfxUxs+Eu7027JimkmCH/5ywfjGm8+CX3F3NmCroxZP4tYzf4Lcsb4w1EhhcG16UG0TH1iwg9/cCxv8wB72LwE4henvwRwLVelGNP8v4C/7KucVFXkmZc4B5mtOAB39jCB9TkhazCfBVKCDM/Q8Z/xTYXprSE27Yf/S0SP1nZDyL/4jUT7HkAhP21/aX4yTzIKIS3qFnRO/kHMV3ix4HibjmjjR7yMU2nq6JTQEvlZEkkUemcnFYZZE9nLc2lqU0D13Am4X70yxpY6AcEi2RaSktY7yL7O7t7OhqiXR0dw2Fu/fybaTY7aacKsgnUaVMK6iKwztPEhsWXZ/FxlS0OENCmzNno7kPRvYMbSesDM8jzhGxt6qpWqaLyO8AeOu4pZoCZRbeUjvYKtGq6VKUF7KbC3a3HQfltIbWSrROpgDxZS1QSDct5gw9C3qotyPCN4Ca8Plom710Ca2XaINMG2nTvNumfU1lfiKHOXL3Fr0nDrYOhheSvfjdU6LaWR7u6J5JH9rMFSmmZ1LxACOFjR0qB+EQNcjUKMoVXyNSlkSXFpTuFpNvnmK/nepeCtFWrhx02QJx3u8hvvKtCMXV0ZClGiNJza7FDRzfXORau7sjfZHeFi5FvvnAwpWrTde4DmhWv5LKsFFcbXZWXxgsdvPuZ3q79HYq6YhTj715bU2Jriqo2jNYTbs4zBauSxK1Tl8e81cWw8ikLTWe58EBuDOWyv0Kszz/y4nT3pjLymiPl/bSPok6ZNpPBzhaZvg5rU8orIwciSu8QzmqxBiuxxnbRmbPHppt3twm54B9HGkcO+vDjG6Z9LlLdMHGyHha/f8+Okeee2/t/K9tSirVx2HWvBxly9zUxU0vdcvUI5oaKXcR4fVesd4nU0SsuwRi8yI3FVvokEyHxaJHLEa4t2f869A01bCbUZE/lUXaAAaqOeWd6YqUbZuuoBxLNOT8VLa4CiKRwjVyUW6SKFYQVsVIuYg4xNjCtaGEi0EJVtLldAWIttuzcp4zEvO7+O5GGX/ZwbMKvk8Rj+66CdBddh0p55tAE0rEZ6pjQg+vPeUrL/VJWVwwiYrwFKqida6tpWdQPQn/BNZ1TqEmWp/Fen6C/GyeQGPXFLZEGyZwWZNrcxaXZ9GUxa4s9jS5p3Ag2uB31fvdWXRO4pq60q2TODiBwaaySVw/hXjUXxadxNFD9yAF+NITMLLI+Mbzq88FJvE83wv9rtzCi+2F+incGp3Ay4UAWbzCX5bFa3jM4vVZvGmz722uM5Cjpb7b+rK4nXhSEi2t4/f3HDqBiibJz9p9OIuPuSbxqbvYJPdzO/MEd/5Ezax/DUrO8lSScJsEWUKVhBoJWyRUS3wdIwl3LKGdTOdi+ivhFVfTnIEDvFbK4wqh2Ga2stFZ78riMyzlZx17e8UvKjl7D9quAe6cwulone/eSdzPxvxCJ3Ux/QNNbr/7AZT53Sd59mCT6wQON7kbxNgjzGpr7/u20J1N+10efd9zDDCJH9wnNmfxE+d1mvgXOeJfZfE731MOcZPL73oAG/2uhiz+dDvWTNM+LWhd0wz/7nd1rcC/JvHvE2eP8sWwAmsRxMO58ZHc+CjWYYO97oyP5MZH7e+XcnMq5mIU817u9MRcjGJ+HfdpYi5Gxw/N8DyLCgmn2fLPYgl3GFef5QB1TftCrAt3PLlXwmOKhMf38/szWMfLm/IOauEd3DzlHLSJ3SMyYNUpnM2pWkmlrGZdLnjI7fjJIxrc3KZb2Esiza7N7/DO7GDjnCK57hQtz9KFrjO0Mlp6ilb3TVINh9qacH6LIGdCNr2ziaPflaX6KQpF6yZoy0kWqxohbKVgTntOXUOioB8eastn8EpbEGBpJW3LpeTdJDsil1C7HYKltJufMHXy47xdk387yE+UqbYyx4fxJA0wADzC4yCPj/J4LY+P8Xgdyul6Hnfs8tMNdITi8P8XUEsDBBQAAAgIAAAAIVA1fW/IgQIAAHEEAAAgAAAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvTGVhc2UuY2xhc3ONU+1OE0EUPdOvXepW68pnFSmK0i6sRURFiqiAYGv5SDAk4g8zdCd0YbNddxfexSfwrya2JJr4AD6UeqcUUdsEJ5m5c2funDn3zpnvP758AzCDtSQiiCqIaYgjwZDe50e84HB3r7Cxuy+qIUNi3nbtcIEhmstv90BFj4KkhgvQGDJV62A2KAQ17lu2uxd4NeGLQkXwQDAk94QrfB7adZdhtNI1dPV3SFFCX9RwCWm6yqtbDHrljM1W6NOpogqdgWWT6EWfgn4NAxj8i/VJHEM88Byb2I/nOkHyb7oBZxhUXziSuyXxr2kYxnXKX7w75E7A0Pcn1El1ivkdSTurIYNRItbybmoYO0nCdqV/W8M4cgyxXcGJESvLRUPDBCYZlCPhB60KsZKCOwwD/1JbPLQdS/hJmIiquMvQc8oyq+IeZVoTjpWV2/c1PMBDYsw9T7hUQLNb8h1L7QuKEuKRhjkUqRJh/bSSvbnOIxT7GAsKnmh4KsNHznlcEkOLcrDJw5qKRcq2QDzXN95ultYZUkt1Nwi5G25z51CoWKF9k6GcO1c0ncw6V8ql/DZVf6lukSgTvqjWfUsKY+d/ikPJpbZCXj1Y494rvusQRMyjJDBFjxihP6RgEEtIg2GZvAie05z+Bs3TUsstS+Jo2bG2T3JoWVIA2Sj1OFYJ4QXNlhEjZGDWOAYzJhpQjMkGUqZ+uYkrc4qhDw0p0ekmrjYwYgwpsekGbhj9sQZuGX2JBvKfIJuKEsptxBViJZkOf4X5+hiFzHuo+tQHxHWCmZmg3sTsRwpgeEnjACKbCsyf5EaYQh8hQp60QAXFNqZJiIzsaBvT+AyliXnC0p/RQG7qDJfaL1BLAwQUAAAICAAAACFQpjQ7Zq0OAABQHgAAIQAAAGNkazhzL3NoYXJkaW5nc3BoZXJlL0xlZGdlci5jbGFzc51ZCXhT15X+j7U8WVzAyJhUgYDCUmzZRiwJSWxKbFwTbGyc2MapyfqQHrZAlpynZ4PTJU2btmmSLlm6QNOkWVq3IWkTCrINkzTTmUln2s7e2Tv71pl+s09nMimJe857T4vxgr/hA+luZ7ln+c+54vvvnH8NwDU0EUQZPBq8Cj74CRVH9VE9ltLTA7Guw0eNuEXw70qmk9Zugqe6pk9DgFBpHxqxkqlYs2nqYx3JrBWEBk85lkBpWKqwDMsJq+OJY9dnY9lB3Uwk0wPZ4UHDNGIdRmLAMAlLBoy0YepWMpPOsuCOIlPh16hhBWFtxhyI6cN6fNCI3ZvJHDOMYcOMJXRLj/VYOgutcISuVKjCKoJ30NAThEjHwnSNQvMuhTCuJARMY4AFmmOEdR1zatztHmCd1vChOc/cVLhMAGsJKlZyuwAiBN+2yNbI1iDWY4OGjQqb8G7CVQvKY9sb6eyIaRA2V3cUPdNjmXy4cfZKTV8A1eyomMiMEhBAHTOJxVOZ+DERvUUhhq2sjJUZiQ8SquZgW9Mu1tmusIPjA5505jiB2oV6p8J1uJ6tbNpW3juXTpcxfM1skiAawJbdpfAe7J4Rgc4Bgjaqp0aMriOEd5eKdAJ0LpYBNLHOEeG8R6EF7+UbZ4dTSWtuQ9bcNheLvcxim7DYp9CGdnHGPSN6KnuJ1fJaHNLQwcFR3GhLpYwBPSXXNlpPxI1hJzgOEB7uHTQi+ajbnI2UxkokmY2kM1YkmY6k9LHMiBXZtiVyMGtELKYZNcwsH4pkjkTswKmfGTh8Rrcix82MZUSSVl0kY0YGkqNGJJ5JH0kObBnKJIyIHkkbxyNpfcjIspeMLUHsx82S/LfMEw19QfSgV8NBhT4JnWXFIx0Z8U75sG5mDRlL3LxPoV/iJpjSs9aBkaHDhhnEbbhdwx0Kd+IuwooSE6Utw8aCgM2Dp/Mo0SasdYXDiLNAYd3N25wX1LYEBo5oGFAYFABbNhNG2PHxlKGbEr5HFY4hxcLig8lUwjTShD2LDuFbdYsXzHy0FXFK5KcVMhhmzklL/JjhG62qLj3Z5q7zaRNZDZbCCEYJodlHONwH9ewB44RlI+4hoTihMIZ7OfHS9vLK6prZARhkC31A4YPiyGWSoEVECjHU36fwYdzPqKsPD6fGmrOO7zbN0PLISDou52O9Gdne605Z6Y/iAQ0fU/g4PsHiixQtmSH2nKP20rg9YRM6vBurF8G6VHyRmW3UTyo8hIf50tmMyZcOV899VGrSpwhXXOrHPSPsZAm+R+AJ4LOsX2maxWT9MYXH8QQnNtvESDOi1c8Ve7OWXM6NwuLzCl/AF9nzViaPVjO9U4CTU+zYGIdi1shK2XpS4ct4igkHDKvTSg4ZtrcZZlfjKwrP4FmOXDspCPsWhf3tNXMXr2IYNArz5xW+KgoHHVVu1q3BAMY5kWLlvPsNhRekcvudXQ0vEq6cp4rzAbnINxW+hZeZIV+kz8En+yptQZzGGUGWbxPaqy+r3KLu2FbTJ6FxTiEniOzRE4kAJgll2yKi/nmFCwI+/rQLPI/gVfHxa4Q11e3ze1JoX1f4ZUEXnynIIqS/IqS/KqRtCwXBeryh8D38OquTNThQmxblLmY5J850DdvB/32FH+CHfBMuEYY+xL3UjEx1VoUXfzWGQPgthd/G73C2WIagXmTuxL7ZNBLJOBckFvJ7+H0NP1L4A/xhPn1m82YNjiRTlmD0DXPmc5HjQvqV4T4R+CcKf4o/Y0MN6ScIdfNldMlyl1019RTb+c/xFxr+UuGv8NczgDN/hFXNmK0pyZjLtQnuUjlH6N8q/J2EjPewoVuy8A8K/4if2G2hnQQMC8S1/Z/na2d7k0M88cH+s7lC4uFfFf5Ncns5F940CzISnclUKpktxz/hPxT+U+QFultbuvpau/uD+G/8TMP/KPwv3pxRXjs5N8VWSU4oX3V7u6DDEryl8HNcZDCJj5hcw9jXG6oXk/oa3pFknJ6FpNymuFjcJ6fS8iLYF4KHPBxS5CXsnid5nUa+sf3ykUZ+RRrxyyGgp1KdUkkJV18unA7xbSmoaAkpdm2CvWGxazdeHklsjKBlipYLLnmzyXsNtjytUBQSy/tu6m5uaRXmKxVVEb8a/Mls16iEeGTem3Ig8EVtld4lKoW51VvwMBuTVtMaja5StJbWzehrewedBtqXTXHSs4qMTX3C+mpF66Ut8FrJxJgbUpUPasQvhbUzuybTHBnmuCr0lSKsWlENRaUQO5GRFzOzIDmrjUJQp6heeqbyZJ6jKBGTLt8vo22KtovqWtwJElm7RtG1QuPLHmfdNbqOXTInkO23vwoKanQDl5KiGt0jaal6xcaYGvneA7cnarnlpvco2k03suQhu+26tOfOl+ZDAWpmqphdz9dTi6L3SvsTdIKl1zQYx0/TXkU3ScnzDnNCcYpTm6J2gXrN7aeFtkO82knYMoecBbBaoy4Gz3l2ud7S3iB1U49GvYoOUl8+DIpv56y0H1mnVd1Ufdu8uDWj4aT3KeqnQ0KaSDSnUgvk9CG53O2K7qA7+Ti3aEPyCqqsvpSrkzR3K9Ltp45pDGVGDTFWXFGCDLu+5zOMk3cxvQYNKBoUwy89njGPGWZbwm43hOlRRceI1fYMC7iFZpuc+31KK8oQp4fqbu1p7e5r7m3rOtDDus/xWhNppqKs7WYuOqz5ahpRNGpDrbwX+AmVkMUTisYE3v1ZQ08ZiQC9n3vimKPgXclELEAfZIfGTCNrmKP2VUo2mayjub/rYC/fqYW7SEtPW33yNuV8aOnoatnPudSTHEjrlv1o33GJkXdd1mq7OQnWz4MrhV8hajiMvC38mONqEedktoy2I82Hs3YtCBYSigNrKb8948c69eFe/XDK0MSW3oQhlXLXIlB03phni8qklzFKo0/lfw6y3VGQzoGe0ocOJ/SNLnZs3CHw2r4gZB4qoXIgbOP2xSF++2zKbYujZJlLXUrBxY38wg3siqfcn7wq9mQyFhtdH+40rMFMIrvcT18M0kk6pdGXFD1JX2Z/Fa+fTI+ynWIdNj+m0I/oce5oxjjEhkpnPywFGZfIEbBPTydSRnZjBxt8ZHjhpngGYe/YsPH/23RELkxbM3u3hUt5D793Gyvo6Xl+Emlnaz0jReNZRU/QoxX8F7L2NVkbV/QYPV5Bj/PCC7JwWtFn6dHlGr0ks28q+jR9poJevmyhZQ+qNu6zzBbOc3m0ED84Ni3Kvhqdm1FZ5zoqOW8fxlbuvsq4IpfjSvoQpUB0H8/K0MrzD5fMa3nOwMXjCvmF0f5ehuW8f7/s00f4sx/X2NX9MOL8GZJfL23aHfa6PNh99FGmeIBHdfDYciPRCVD0ArT+CZSfQ5CHFTwMnUNltPYcrnjFaRjoY/CzFKHcwpTE3+ujZ3FF6KrQuhyutoebQzX5Ya09tGnp4/whtDtpE4+uK/A5x3y8/P1Y1CHJof4ctjlM+bMyh2sncUPoxhyaO0KttZ7tOdx0CksvYH9/qHMCXd+J1nq3T6L7HG6N1vp4dOgc7mbC4BS4P3H4UA7JKfCDo7NuCvcQTqKKB8cJr6PhQLR+Au8fn/6J0JzHh4BJfGQKD5ZB9Cb6BH+ugOcirtfowYuo02C+xU4ovU6Z/DLiXIcUu7Cc9358AY+wAT8d+kwOj/KlHs3hc52uUQ+IVnWs1LUN3rD3DcdY7vk6Pho66Zyv5xPfg/eV2rCXh1+axNMNPjka9uXwXOFODf6w373VHTJyrtWglTC1CYTx1/gjrBW5NwTCgTewIew7i69fwOn+sC+shQMijP+9NIFXpnC2DLeOTz8t1gn7nGnRMGvhewftGho0VPAn3sY6DavZRD/H3W+xRWY4nT5JD7lhdyO/FiTsdjj+ydtqQmx1FlM5/JI4XMbfyeG7rKwTCS/l8GsvO5EoDxWX2TXMSiKx2vH6bxDO4zeBKfxuGY/+yHXoH/OhHH78Ola7HKQ/dzncyUr6+buJOWxjoX9jXOflr78/idAq70r89ImnoHnH4fW8uMob4UlY1M7hXyJn8O+T+K/idsEw/By6iHXeJn7h8z9Ir+vG+8842iVApqI5/N8ByThRewJv59iVHA6uK5+Uke3K1Q2+sK8+R3QKm2xH2VeMrjtPbMEp8pXxaRUN+yaofHz6u84JWsr1JfK8q9ZOv4ixd1w5Wlhz5WyTkS3ntAQDX/oUAlV+zpBoOHCGKnJUeRLlPM7RFePTPxifvrvo/SjK30aV4/CLaOJBqIneRojs+XoNp9/CijdRNjsSHuaxY/pe+T8i/t7IZm5aN0lXRicowhJ5Og7/StrQND79045J2pyj2ldsN6/BGubhaLAK3ovweiv2eKcFjjRGUX4MckbKW8c1+C4X4lZGc7Qlal9pKwvZ4X2xgx1WZkPoCtrpfl/vcmb9btHoEVtvL68Jz2sLoPUQ8xStjzqIV8jFjlrXrD21+UTsrKukhhztOoldJRlpw0Kdk4hkp/nakt1Kaipu52jP+PQLRasvEzCqsHPs4KWWLZMXravjM/zglnfe/S6qd9bascNaHqh3taypL/jeW2cjizdHrWHvWdqXo/353P9Rne9VOtDvkQOMZM+V8V5Pv9eZ0s32dJJumaJb+bgNbTm6TYK6dorumgEXy1DG4aHBsEF0yyVBwS9fF0RXsMmDDog6qte5wlprS1VzrcVrh3N0JI9vPE06lrNxtr6Is2M2m/qyAoMzNCTJ9dpOv2enVqVV+Z/FwbCvStveEJjB+x6BzYB8eB3ODeUixbZYufDnmnQSKx0Tlhf5P6ARuy5vEuHFLphllQ3wTCOFAEcvp4xtnQb5Sw8SCc51v8kFu8RUFWXSvrj5U8mmkvKpRevXca4KAqEiKN2Oe2CFi45cOch6yd3m7qiwTYXt43nqJwrUIZfaz5eYGrHJEaDPFdI3Ygvn5PK9ioZ+TyXdy5FRSR/o+TYNOT1DGX3ehgovfQEeeoq+Qs/Zo+fpq/R1d+0bhbUX6VskdEHmf4bOsm3DvwBQSwMEFAAACAgAAAAhUMRXpfebCgAANBUAACUAAABjZGs4cy9zaGFyZGluZ3NwaGVyZS9Qcm94eUZpbGVzLmNsYXNznVgJfBTVGf9/m93MZvOAuGSBgEAMATfZTRYiRCB4kBg0NQclMQih6rA7bJZsZpaZXUhsa20rvS97Yw9bbU1rbYtWNkEKYi9ba+/D1t73fdrDWmr83syGXBPw1/ySeW/e8R3/75w89uxDpwCspysD8KBIgVfAh2JC2X71oBpLq3oy1rV3vxbPEoq3pPRU9nJCUbimtwR+lCgICJRCEFbGEwMbrZjVr5qJlJ60Mv2aqcW2m8bQ8LZUWrP49j4jndBMQnm7TVpPGbF9vBXbrmb7m/yYTyhNpo29arp+WB1Ml6IMFygICixEOSE4+w5BMTXLSB/UCOFw+6S83VmTRWiqceOjYBFhyfSN9pQ+0JXJpgw9gCWoULBUYBkuJCycfm5CEW0oZWV50hB249DXPhf1pprdfqxgNS3NPKiZtpoSxkqBiySGAUd9yUbBqmkmcFSS4q0WWIOLCcLU1MTWdLp5OCuFWuIqS01fcwlqUKsgIhBFHeGis6fibCpLyzJpVU+w1Vqcd6blu65n240bCUvbZx0uHGoKoAox6Slr2fThvua5Tzqe0iBwCTvZhIo92hD7U3C2zRQ0EhYbZjImwYlZujqg2bNd/Ahgg/TQTexC9kXm5lzbwVBoZgAb0SRl2kIIuflDryRwucAVuJJ9J24MZgyLfWdd4SyTcwix57hIoBsJzYp18pOdtZngHeRpgHW7SqAV2xi2eH8qnSDsCJ/nupurno/hNYydqbHAqaxhDvvxAuaXMY2MJdFtF+hAJ2GeqSXZNc3h7XKHLXNestvZkRxvrEtLp5b67BDoRg/Bb2oHcilTY5U2uYbXnMS742paNW0WAfRip4LrBXZhN2HV87jDnJNatldN53haHq6ZzdqPPYQSXR3UrIwa1/y4gaMykUpqVtaPmwisxF62cPc1W+saNjQGkAAH1D6BJDhpLLPJWVo8Z6ayw7EOzbLUpHaVfVumIC3bplscE/EpruGSVtwJ2IGxX2AAaUeNQniuCJ8jQvqapYi6gIEMK5LLJNQsM/dxXNX0yjxoCliQCThryOTAmWECFSYnV5qCnMMPChzCEJ9S43Etw8eXzjglAeMxyx4ewM14sYKXCLwUt7APTD3G0EpfKGS7mvBcNGr6pssQwK14uYJXCLwSt01kr1w2lY5tNU11mGl5LcNkuRaF+9pnVheOTgWv4tifiXdzLpW2g/swivx4LcFz+lb58nqBN+CNUttMRtPZR+vmttVscjYAbxZ4i3RKhe3UyXpJsm8VeJtc82eNiZx7M94h8E68y8bfKTyLwq7FxY8jbLbVaxvXDyl4z0SaGuStWHMq2aZntaTUJIH3CdyA9zMgYdv4d+ADMm99kDmE26TRpRfdLfAhfNiumyaTcA9CNyDd4mWEQAFJ9aMC9+JjLKWVSaey7oWzraZv9qIM5I8LfAKfZHdhwLhsmNkO1RzgmhJ2zQWaaRpmTB7hy/fjAQWfEngQxwjLz3naMQiXTc3uNNrk5VGBMXmzhHdajHRuUJfKPCRwAp/mVSu317LFlKZpa3OBQCa2UwIP4zQjeiBnZGVaW/O8XMZW/TMCn5WqB1iAVj0h5ZQSfF5K8AVZb9yZVuGLAl/CY2zq/UZKJ7ROZSkzQDcnWY2TzTRTTttwIazg8VldTBeHwWQX81WBr+HrbOdDnKQYyKvde5Xmmd3KJBX3/smPb7IrVclQsdX7jsB38QTnzawhhbYj3fHrFrn9fYEn8QO26EGZzrv2SaRaXD30R2yXPbnVa9cPBfAT/FTBz+TVnxMumDxciCDbyFOJFNabpFS/lHnhV4QL3fhMRv9h/EYe/O2MvDFnDE3c9OP3nM0r+1WrUjcqZQtQP1mW6+2KXO/HH/lMtPJQfyreX9li6PtSya5DOnd8V7f1VOqalrDqA/gz/qLgrwJ/w985Ilzb53Y1p8f7pcJeK2twbVh9HodtlUHE3vEPQvWclbaDMyZf7LTbl6fwL1ma/83d2EROs1N2O1eAplL8B88o+K/AGfyPMH/6NidJdi1TZc2nZER7u62wzhTG2fhEgjxUNNHFTzvC2wxmp90QcrTvljd8gopJYa11e3l6D1AwkUIlhKpz9jc9uUxaC5CfSgULMM8J3mu1YafJmCNrTWmP2IFpgaAyukA2/Qdyatqa0VlOuMtuyWWhoHLJRUx0L5KIn/h7w2e3+pLcEkEVtJSR45Jl7UzJWuLaqnIFWuze0fcyLC22AvM4BccH2Jo96l5ZtQOtQ7Luc+haClVOfL3w7bauszuMttPu8ZFV7ol4EgDmxKbpV2gNYcGMYq9QmPPn9E6o0+jOxfu3ppMGv/YPTmHKPaZdYe12TaEIV/G+FtYgrQ7uTajVkks1f0msmt5ruDXKDExZs2FkOd2rmQ4t228krAXFtDZA66hBoUsEracN7BiTN1P6QWNAxpJkxTfUfWpcBivnrMGpb49PtUPhksPgGv5A4l6out0wBnIZF6nmutgznNH+v02H5bnv1szebVHT6W4OyqYyqmNUNnLVo02CosRffqJN5xTUklYtS2Pr80fS6uelr0L8xb/i3Ec5PpzDWMt11sPNqBdB+Y8BngXlx6098hegPfK3Co8B/vPRMnjoQp7dy/2Pl8fB2lFQbeQYlEhw3nEs8KCjNlp0EqExLD4CJTqC0khwub1xDCtrT6BqV+2DWDmG6gcQHkX9Maw7gQ27RnHpCWyUW+tGsTmPyzpr64Jbx9ASvFo+2vhxDNfezwyJlvMzAs84lyv+uvQrKONfEE/HoUxd8jhTWmHrR7SSb1+E3TyTGixivUnqVRvsGsUL87juKJyfPW5n+qafueHsmU18RiK4jIW/NvgilrQ98ij8wRtHEIicRm/hkiO3gOcMFipUtU1h8UHVOF0A9DQbws/j7UF1DPGOaITxySOVZ4QfhHIcBwgPIQfkMdxZN4aX1W32VnhPNfqKGotDxSHfXWiu8IaKGzYr0RM4zHi+OviaPF5XoeTxJh7tlzxuP0s0Knfezmbg+W3FNDJ+Mvhu70l4dhWdwB27vNE83juKO7vHcNek8Msl6A1QbFirFCQUWs2/xAg9jVYb5mLWZiVdzDdqsKWg2c28Wsyj7oDYIY0cvMeTx0c6mc19eRxt9NaFvA2bffwsCF/hK3L28nkcZ9EjYzgp1fHx6iP26ucchbqlNwXvYUQedXRj3/vyGL6yU/oKppg+IHvJgsmeZHkUHjOSW/Abo/hWe20e3+6Inrq8qNEb8i6/C53RkHd9oy/kK7vlboR4qLoT83nYcycU7wi8DHskVHwEpSHfGL43gvLgDx345PuPJW4s387bvIzsA5Gyqjx+wcJOQnk9iscRgs/G8bBCtRLEM6imK2kcCyTEZ9d5h3378Dg79Ixlj5yjahwlcip3mLJH/jOgoOcO+S9CHjdK12QIWzqij6D3CPxR9sujBaglgHn8Ovg7CbN0lT84yI7hTw+fldcPOoMQ+y3j2IptBfo3MX2ZBJprH8FTR7Cl9jSeyuOfx/E0oSN6HM8SjmBN9Dh5ift4f2ekLk8BJyTyNJ/l4Pfg0ZHxJ2hqhBSdQbmC8fAz8JQFZC4scCsvBJo/spBCeVp8nx2IHqq3bxHFUESNdCn/bbbTFVETXUZXoOI5UEsDBBQAAAgIAAAAIVCdaXrgOwoAAMYXAAAjAAAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvUmVnaXN0cnkuY2xhc3OtWAd8E9cZ/z/L9lniwMYQiJk2ccCWIYKETFOCLUSRI8vUsk3BbZyzdNgKsk7VnShOk65075EOaLrb0JUG3CC7oU06kyZN90733itNV5qG/t/pvE/Caeufpbv33rff9/3f9/TA43fdDWC72OBDGTwKylVUoFKg5nrtiBZIaemhQNfg9XrcEqjckUwnrZ0CnqbmPi+q4FXgU7EIqsDaeOLwFWbAHNayiWR6yMwM61k90K0PJU0rOyqgmHr2iJ41BWoj05JjVpbErVLWEhXVUlBlIjmkm5aCpQIr51K255KphJ71oQaeKiwXEAH5vkLFSpxPXi2T0dMJgS1N85U0z5typLVKEatUrMYagSrLKCwKLG+az2Kbuk7FemlqedYwLB8asEHBBSoaceGssE3KUZJmaCRjjdpxO+jFJjQpaFbhR4tAvZEdCmgZLT6sB24wjMO6ntGzgYOGsVs/ZDaGEwxYdde+UHSgLRgZ6I3G2vaEBM4r2JWzkqlAWzarjUYY5VYpeYuKi6TY6mB3qK2nq3ugLRKRrNLsrSq24WJaocVTNHSGDId9Oy5VcJmKy3EFN3R6OW6k47lsVk9bgZ7kiN7LJBBYFG2LdsVCwa7o7pjA+khJcob4KrQq2KHiSdg5O0qjpqWPMPBpLW1IejtMHT5as0tFG9rtPelMplJJxqK8qaO5QzqzW0UIe7jl8VSSmhjISLFIXmO/0YS9CCvoUHENIgLrSpNT65BuxSzNokHNzITS5I02pUklUXQp2KfiKTIbLlwQF4OZNINGOs0q0xM+ehdT0SPjVD1ipA3LSCfjhQBIz/tU7MdTBbzxYcZPT7TRedEhuQ7KmPQLbDinuXYwnq7iWgwwP+nobs3SBC53KZuD7qISZAhI81ub+9urQGZ4EUdCga7iEJj2DbaodNII0NCsqVuSPJ0gPgQLY/pd0duzZ4DJtioyj9ghapX1lZSYdD2zrKm/vThlc58CJvZ2V3sLfoeOxvWMlTTSjVEjaiT0qbGMR1qFgQw3g/EIDhMamMIC7S4xcQ/Jfs3iRHYSaKYry4csTAWWihyOsHqnl4NGKsVNpwEMhleXKCE5CJJNLlL24qiKUdxgo2mJLetvDxdJgOld8+FG3KTg2SqeIxPNvRqmyAvV0GmxPGWiPU/F83GzwBI9beayetugaaRyslA2uQVrPhL3SV9eqOJFeDErWD9K9+j/pW7ZtwBHGvBSFS/Dy7lzKc20wumEfrTrkMSKcHNYLr9SxavwagbYzA2aDiivaAqHXeBdevdaFa/D65mcg6N2ca5wO0z62714A96o4E0q3oxjzE1XO4NZnRXeyVQT8O0LdcfCsZ5QtIfV4e7XNL29329RcSveKlHOnhc44Lrdc1PlnLJdPX873qHgnSrehXcLrHYHkGt6qYS4lNBTuqV36wR6M3mEhl3WdC7Ima8y3HzQh/fiNgUnpJ/v44HvKqOLRXnd/8vxIhpapSUfkOX1QYGtT6ioHObbVXwYd8gGxo6NwEUuUkrK2ItTKsbwEabeSC5lJQU2zhQRtvSsNpjS3QCmAadV5DFeKNT2QuKuayoBlv3t8qz6qIq75EHFHqUtxY2sgP0XrZfW3K3iHtkKVsRThqnXcv6TKj6FT5M8kzXiukkdVzdFSnZ+xSI+CZZSz2clvN9L5HYL2Dmwlpj/OYFlNh/dDHdNQbqCBwTWTC70pkkfP6wnZlD4cD8elLq/IHC+o3u2DMqvQrW08csqvoKvEmK0RKItZw2H04cM5qtrokh8+zq+oeCbKr6Fb7PYS/iQCB2x+xd5CveMZnSZfaVj1mhzFL4lBzu3h/BdBd9T8X38QGDzE2EmTEaNtMzWJ6aT4B8LxWLhruhAZzgSCbMHFGGBxWxjTB7zVp+WyukemUmM0u5QJNQTig0QAAd6utvYxQZ7yMll8QhhOZYcSmsWDxKBbXNSe0cJ+Gdb27qThly5oEPH7Rii80EbmhfzKIkf7tQyPbLAFPyW7s02hJgXn+zQpppR4govG3sW3CHMaJrmsyj4k0BZP/td31T+sWv4i0DjQjoaBX9lxc9AizThIpvL0N4pGqJDfKqx6fufG5sd8wXI/aiwjFx8mH2O27nZIQ98u2ugnwWk7MnqehHqPhtgFrKXRWGV1wnincCuBckpgc/yFDZGRuTdZ1nTXASWll40d7ZI8lLWTpthqZNR3JlgoZe3Ef+cYGEz17Tz8kmE1TKdujVsJMzqSqH4RJXwKsKnikWCF9QN0/4l00coKhDRRgYTGjm0Q1rcMuTNfNHIzNGDM8PkMBUU7GXzntLNxghtymVKV9gsRhsv/qvFgsrSvM3zV4NaKhVLWnprjSivVgTxu0rUqMIjygXUMEOeDbJRNHVTEct4RJS6gTN77Dt45eRNrXrOxUER5zPO54ZORawqpsqhY+E4R4F3CmYVsY6XyAVtiCLqZ9W/Gyn9KBBjK/vcMh7oVViFH+JHEPgxR2X4Ccc/nTH+GWrl7zt8r5U/z9jP9c5zGy4m3c9tul/ww/s439vl7ZTPGn4q8EtS/IpvN8GDcj6v8o9D+FtOQ/FvPo3F/jOoOTCO2tpleZy3hZ886k5jrX9zHvXH4B3DxhOoHANJA6fILfBrfm9D2VlcgnIFVQoaCv8QHJ2lEbNny+zRb+gmr9OOKStoivzzjeGSCVyZx9W32+N6/G6K5goayxstGvx3IngvVstHHk/Oo/MYlkygm+Ne/QTKvbdPWVWBsvW7pIu/xx9oh5SSoRQ5czmdPuB4Ss619LOl4KuHjj4tuuU+VNVedwJLzqDhwJYxDI5j+GRUnLRNuATbcdjRsR6ex+SPR3/soHNnOeGZ9PZGGYDD+DPnKqn9YTzCt7/RAo9tSdAJ/wVFLaEhIyejE3hGQetarJvSWglx7VzhhV3/O7//gX867m6lCplTjcXd/VhVWR7PzONZhZDPNvdR3OxI2kRz5Sat9rvbOo7nnponoEzeSR0B+7gdUsBV5Kg/jmppUYsnjxfci/JT/hZPS00gj5fk8Yra6yjLXt08gddQTWAMt+RxfP90utGpZXNN/RceczRtoZ4yO1OKOb1UPDKBt+2fbzB45/m3k3AydtLgRneHp22bwHtOFnp0PI6zDrff2d51RbnXTuD9k3y8pTh8G+VPvnyucuVbM4EPOTxs7oSTSivIIx322VHL46SLZ3Z2iDL45EXa0bWcazKzqvxM8DzuLEjeIH+xckJ5h80P3Fwouu1O0UWopPM46viYOIaVk9W3HGduuZXSSHSyQPlxP9dOo5dJs/cAp5Sl0Xr/XfgEMI7PnEbwBBZHzuD+Ay3j+Pw9XF9s58YyyVz7RTlmnPL4ki2Rpl5NIDuI+5wsqEXlY9isIFr+KCo1Bfd562yXJU4w9+Th4ji6ycmIWhr8tTF85zaGqmDYdE55IJaSSd62VIa2Eh6xWCzhZylnLmYcNolasbzSyxvaXnHerjpW38NiBbxipagTqzn/EN/W7KoTa8V60YC6/wBQSwMEFAAACAgAAAAhUNF/RWISCgAAMhQAACIAAABjZGs4cy9zaGFyZGluZ3NwaGVyZS9UZW5hbmN5LmNsYXNzpVcJeBxVHf+97Caz2b42IU3vg6GEstmmDWI5JAgkIcCWTVKatDVBgcnuNLvN7swwM9tQvKAe4IEnihUvQK2fglJstpEKFRVFQAUVb+Xzvu8DEaT+3uzmajcpn7bf5s1773/f7+Hn7r0fwEZxYhRVCGkIS1SjRqB+p7HLaM0Z1nBr79BOM+UL1JybtbL+eQKhWPM2DRGB1QFQwc/mWlO2lSq4rmn5rX1m3nAytmtGoSGq6M0TCMcSzdtqMR8LNNRJ1OMEgZWp9MjZXquXMdx01hr2nIzpmq39pmVYqd0C2qgxYm51PAE9OTejtgbqsFCiEYuI5rh2yvSIdl4sOReHtuak7Q63Go6Rypit19r2iGk6ptu63fB54LYpaZdILMUyiq9kocJzY0SxAis1rJJYjRMFVlXkvsUcznq+SwXr8rZl+7aVTXVnc7msF1h2k2J7ksQanCwQscxr/A7ToPVFcHGKxFqcygt3ksqJlZWcYBOo0SwRxzqB6pxpeNRjZWWcpLoNENZLbEAr9XZsVzFPaHgB/VARa7vtjphuIr05a0VxGl6oPL5xdutPCjaXDKVYOVPiLJxNszhZS2BNZYRp7Cn6OWjTcK7Ei8FAXT47B4HosGmZruFnbdI+qTLtiydBSPoCtGvokOjEhbT6ceCZLp5p5Mw0jTeodGmPksDFEpcgQbP6rkkRGmPNyak86/NdUmIQzcelEkl001+Mc3M0iIvBapT+PVSLy7BFQ59EP7YyyirmRn82b25lugrI7kQymejr6uztubBPhcuc8G0qabdLvAQDNBHd1J66upB1KezJsU3HQW0e1HD5RFUIVEpYvum6Bcc3013XpExHWUbDy+iZKZgtBcsnhWn3VwosOdosHYVsLm26UVyBUARDAvP7M6YehLNuW7o6T0uY2EHDG45jWjT8+tix1j3W4GXKbYpERpHIHoVZqn9zYEYwIrBUTxmWbtl6zraGTVcfMvURKnROIFpewlJ+j/h2CTUKB1drcCU8+LNViqRRsFRdYbx4vu0InHIchbpc1y7VrV0SoypMWScCG6VVZu6WuBYvDyKTvqNLT4rNXc+at6lgfKXEq1RLCA+xEKmD6ySuVwdSRXivlTJ7aW8NrxFoqkju0mCZ5uDX0cEVIXudKDP4BokbgyxxDD+jBH+jxJuCA8vImwriJom34K3UxDVTtktXnxobfD6+Dir02yXegXcyqTyTpr+ggk2PPUnM0it6nTaV1++SeLcSMBoY29tMuSN4jwCieC9u1fA+iffjAxNdNUigdtc1dnsqWr0k66Fy7uWzBl2AocACBT4kcRtuJ2rKzudVii+MHQ2mGvSHBTY+H3809dg9dnoqASP4KEtTfybr6Y6dPtWbyrIIPiZwnc6LYdsy9R2undd9puFEM2rRPVs32NMYPApXzxu79Yyxy9SzvqePBoVaz6Y36Cp31f2o4empgq/bO3boO2xX9+1S/rTo3AzadklSHnl+QCJt+MYGDR8XWFG5s2fz3JQr5cIbNXySXTYwjWVyXrBTIyYj+C416OyfKELqJsE/pdv2dNrl8BDFp3FAw5hEEQdpjRmQZRiBhmHTT9q2M2SkRiYPl04U9aPA6bq78RnVHO8l61hlmIRKubvwWYn7cD9nGZZZKxi+Vk5DmCFpW3mu+pzEA6pj16pi6qmMVIS+IPFFlarVKdrQ1PAlBstUkPVnXHvUGMoxpx7EQxJfwcMsrEY63VdwHEVcta+l0xNkEiOIsEcnqGXt1kTvZACpjLhB/fm6StPHBBbFBivkooZvzJgzSds00g0Q+JbEE/g2M9QtsJFuPO4YN6OZWIF4EXyXRSZXrqDry2Vw/aib9VUXeRzfV574gUBzrBJ6hWKyTWH9SOLHgT0933D9cqBpj6mrn0r8DD9nkdppq2klHNtUQvmlxK/wa9q13C9Lah7d/EunbQrhtxK/UzxqsxPdM4o/4I8a/iTxZ/yF5pxK9k47l2N80OiMvPkeBc2ZnChLFaVp9i42VSki+JsA23khl2b38vWypYK8Dr5a9NFMNpXRRzmj6jnD8UzV0xz8Q+KfeIpOytnDysWVTabhaYl/K3W0MmWBeZt7k8krS2MJpe6k8L5h+duMXIG3C7Z0Jbva+7omAc7/fwZJZgd90cn6xkXVPzLs85mv3YbTr1ytidCMnJiMYlbzyW8aV+YNd2RLuZtymzPyQ2mjieNZ02kCa+fspOmuXXR8mxKlvsO2fUptON2mn7HTXl2NiEbFPCE1MV+KBaKOg+6UNFlrF0lxElDMiGHsMFK+rcb+efnpu0enm7+MVGJwiWGlc6bXxDo1UnAqBPZsiP27HfN/uyyxnBu3+djbTiOX62N6ttULrU4TDRw1xEIpaoRWjxoeLFYHS6QI3qcywcLoduYMFil6p+6oHqaJFeyoz8skmlg1Y2atBMpeWwLmMDKfD2VAYjmewcksVs9yV4Ue7v8zbf8kGtRLjd8N6ukVrHzLBCtfVsHKR3Cw8oUZ4PBhEawPBPdV6gkYrKPBeS1/1XiOHI7wayu/w1wT8YMQ8UPQBkIHUTsGGY/fS5IYw+L4OJaPQY+vG0NTvGUMsfiqMbQQ9rSBdS0HcfoYzoi3HMCLDuD8MXTtLz8v+D4ps1jClSMM5sUPIEa4Ii66uwTD05oy0E2UQsmxlXJsOnfFXiwidNdeLOCiUwBzH2oa0dPOrdTvweYitm3fd+SJ5CFcMXAQVzUYRaQm6Q837OR2HT+KyI3DPhyYegP/D5bXl0IIJdNiMn0Wy0VH+AjqIDR6RWhCmYzvJmIp0XoIo/BbSL+wF9WhO/lxBn+Li7iGoikJb74VGiV/BX+vDt+ZDN1JtWoRQzP2lDlFEKpd1qVhj1Bqhnk/SKociMtcbiGE4uKTXFP1fXjtQEh9KZ2KeL36PqOIN4zjzVVFvK1vIDxxGSh8c8MtwfE49hbxwX1YO2mXj8y0yz5uyzZRbm3EJwy6dn/gnw504Y6ytLWoegqU9o41gbhKyD2BwNdPCvwcBVZ3t5ccFd5/CHeR5aeS6w7h7oFx3MNzhsf4CXioiEPxgQM4HL5qDIfpls/vw8Lu0lrb07K+iC+3HOZnMh7iPdEOV9+G7mPtEOjw1fJXuIivHd8U8XAQkiHmSCvO5HRyFtpwHtcILmKAPlJW93REIkewHlUMAI3jDgPhwSPsOaHSnrvgqPppiA4Nj1Q/g8tm2AWqNZUjuY9WCXFdewiPDzCJvsnU/M5BfC9JhX+4rhFPFvGTfYh2j+MXRfxGmb6Rs/hqUinJshBVR7gtifK44jtYgzWqWpUZ5JmyKlIuVMoVyspPBEp4ZqCM4/dBQCyfDIi/Ts+Mv+8npWpGaQvVKK0TYmioyjETFtdXqcpZZt3IVbGOqDQs4l+lZK8SkSCVqkQtQqJenMCf+moUi/hbGtSmKobWHrEMtWK5WClWY9l/AVBLAwQUAAAICAAAACFQF+WEybMBAAB9AgAAIQAAAGNkazhzL3NoYXJkaW5nc3BoZXJlL1RpbWluZy5jbGFzc11SbU/TUBg9z8bWrhYYMAUEg7zJBkpnlIQEYjKbG6WpjHTNgh9r13TF0Zm1+Bv8O0qixA+Ez3zmR/ArjE/bGZj98tzznHvuOffpvf7z+xLAa+woyCEvYUxFAUVC+cT56mg9J/S15qcTz40Jxf0gDOI3hHy11i4g/fK3MhTCstv5vBttR11n0AlCP/rS9Qbetj9wXK/luf2wEw33544VTGBSQlnFFKYJE3c+Zj/0CZLvxdlqvWreka14wAfvGTVzVLCXnFdR8RCPCKUed9pO78xLQxolzGFewmMVC1gkLKQptdGUmh2cBold4Z3V0AWBjCwr3VwpeIplCSsqVrE2kvWDE3fZg5UsrBpG5vVMxUZiJFtCb7aF9ZEjvRcNy34rGjZhXO+HUeyEcRpxOJGZbwRFb5qm0O2D5uGwu1EmjFmixSr5qGEfiENdDKmzOlN6v8N3lPfdXvpPUGf3HJNFrlUsglBLpo1Nxs/v4ReMtf9w/R5+yZhnxeu55CppL5e8CN7xitEUV+Ja2PwF+p7mkfn1/KO3kIVcqkCaLlXw4ALjPzETnGP2B2YreHKBpXOsZ0L8BVBLAwQUAAAICAAAACFQ8SP5AxcJAAB5EQAAJgAAAGNkazhzL3NoYXJkaW5nc3BoZXJlL1dvcmtlcklkUGluLmNsYXNzjVcHYBPnFf5+W/bJ8s8S0xSSS4HgLUrTkGBKggdgEDa1DdROW3pIP9KBfCfuTjZORzqSjnS36TDpSjrcpmkbljChENKkSZvule7Sne49CKVx3zvJEzFsS77//9//9vveuyeeefAUgOtEWQhFKNYQkChBqcDMPUafEUkZViLSvmuPinkCpWtMy/TWChRXVm3XEBSY5RNlPDMV2Wi4yU7lhaChuAzlkBqmSUzHDAE9Ft97gxtxk4YTN62Em04qR0V22M5e5bTGt5qWQLndb3Uq1zVtyxWYER3nSzwbNMwSWFiQS1QZrgpitoCoY7FzJeZhvkDAMnqVQDg6bkan59C9BqaqkFiIZwkEHZUwXc8ZELg6WpB/R57Av7ZY4ipcLVCSYqkCiwrf8XXyL1wj8WwsEdCa2re1dbU0k5Y9ZZiJZRLXYrlAKKEs5RgemS1wTWFuG8ZIGkKoQrWGGola1JHKl6EXmNafd7K71fCSAnMqqy50iIaIwFW2k4gYaSOWVJFbbXuvUmnlROKGZxCZQWGtR3EIK/FcDddJPA/XT8qQHCfKELUvY6QognMro1Pzp6GqR8MNAvOnXmvMmKm4ckJYxSJWoUFiDZ5PzIx0WllxgbrKC5W+0I48m4YgbiI3R5jTOolGdlTQs3M0ITSjRcN6iQ3YKLD4kiGnJHKUQfLXF5AfvbS/CuhHim0S2NyVNF09bceXu3ouOLoZ12krYVtK3+3YvbqXVPpoXtbqrq0blk17Dt/Se40BPWn0Kd306kOIYouGNol2bL2YNVEjY5GSDlnjenZaYNllvNniOLbTwAHvkOhEF1V5QnktxK2X8irV3m8xM4KATSHK8O0SO/BCWqe5jOcW4r2d6XokbmFYkWSLGq10DseLJV6CnRSjWJLi5yji0njF/t5heGzbqP4+YETJcQ3lMLBLQ0wiDirU6ZOPSZrpcZHYZMm8yom3W/P7xCGBpAZTYg/2EpBcSEJlnTTcNrXf893Rwzd6JSzYDD/+9uR6y9dBEPsEyhzlKqdPxeu4qlwJDxnCA9czHM/dYXKxFnRmTwj92K9hQOJWvGzUMp8kanMJan1GKqPadwvMrtw0UTofk1WvwCs13CbxKi7haZNwloNgW55hcmReg9dquF3iDrxuFOd9Nq2WpxKcAcG04biKlhfRtJXR6g0Sb8Sd5A/Cd4KFQGVrVU8Qbxao6KIsTzv2/gHdo3BOqIUg3kq61+r9STOW5MqwM55rxpXOFf12xoZ3TIGEUXy5BCS8iyChXsO7CX4KJlJ7mnPxvRLvwyAhT1yllEd5U1/AsNaqwrnYnm5gHndLvB8fIB4xAg/mcVOhbC5QgRdnOhMfkvgwA1kgTTDOG/dKfAQfJSmOitkOYdTyyp4rAUlfxY9LDOETlLQux/zmK9Lvklbfh09puF/i0/jMaFvwc2qd4xgDLiO5myu7ZZW3XDRu48XLOj4gcRCH2I12b6/pcTZPJWNgOYKjGrISxzA8qSF1JXPQXW7EPLNPNdkZK1elrXznQYkT+BwVobIyDGocpnmTVMvd95P4PpySeAinfV3SA1xZVYXMaK0qsKnh86R6Ac48HTwq8QWeVco7W9qad3Zt7GhZ18xT2OMSX8SXqMIId5tShuuy9RNj6W+Sm76Mr2j4qsTXODdmTDknKKD7bTQGBfENUt6jxrN0BV/6lsS38R3yF503q1jKcFR8valSV9BqHbU7RXZFfHLS4El8T8P3JX6AH07q7JPoCGco09bFYgz7u1KKcaCHo/ckfizxE/yUIpPgVLz2MlU95tSf0fBTMB2bUqayvCZrvxXCGfxC4pfcwCRxz/ec1jhD4K8lfsP4V2zE4xp+S5LHhXTkVKesaU/nB6mW/TGV5ge++3uJP3AnK4nRFOjwzp8k/sw9QjPdlt60NxDEXwXu9hu9o/xRkZp9j21v9nXUY76OetxWrk7dUHeTdj+1c1d3823Rb/pjgOjqMcNiul1K30tq6BnL3JdR9fq2dMIxCBf9tl83ue3X6rajZ1ylN9nWbjPhN+36jpYNrZ1dHd31QfydatG/Vz/5Xn2MK0XFR4dzagT/xL80/FviP9ygJjSCRtsm2yx/iPXyiyCepnRe2klj21gFbo2ua2rZ2B5tbumgRCB9qMdZ3nbuUlSBnWbCMryMo3j+ndSN1kztXWsbBNZWXmZMv9REXrWdMq/JjpOsUlfFckIrLzNZ0J1pNNHF9m4x0l2Gn72hsXxwNVEisLQgh1y0x0g1odGUPbmPOk4mTc4eo6GSX0PZwS9ZWEEAUURvZhoW4BzmQ+C/tCpCmtb0TkHPCxk96H+Y37Lo/Lx//j9a07uNv08vK/7ePJ+ulD4leIYoR+ipFsX0C+jVxyCqT0DrPoayowhVh8NHMae65igWVNcexaKDyP3MQ13+5iz6L5hX9RHMeSB3SjuCBNGxuBEBUho4ewj6IAIHiWrRESzNonLLCdSTlBVt4TBfzeI5B9BITwtOYBXt31ibxerwWvrKna7O4ua6LJpWByoCj6Ms3DqMzQ/RxgvK7hpEWXVF4Bi2HSTtu5lFbU0WLzqOlwow+XEQSg+in59SAqexcnVJRUk4nYUzCE0MYUkhsRUlE4SWVpQ+NjKcE3cApUMj9+dFhXhvGH3H8fIikjGzuqKEHVZRyuoMjdzBDhOCQxdBSHuGJ/SVGmj4WDn9HChIszUkzmMJrXfS5zzC9P00lpxDkSj2o1QkAoK+ea7OuRRZBP1Y3ZP3Zc0wXp3F6w+gPm9C+E2keQ3b8Zac+3Ief1v4nTmL2HN50vFwXOjtLeyV0pO4q7vY92lRFu/p7A6M+vdAZzfHfAGzyOKDTDNnGPcQ1cc6h/HJLD47bnsxxJop9tD8n8+gR+mYU+TOYRwuSZ7EkWgNmXR8GCdP4+EttafWFl8fmBtYfC+itXMDFLpDeIRj81gWT1DSDCLir8Jfz+KbHKdAFt/lwFSU8v6PTuNMFj/3I/Qr8uLtATE0cmQI09i60HH8TiD38EdOkbLwX9g5B0mzMpr0e/FU3gAdpSNURiUayjU8TH+U4FSCG8+ipFHDU2WzEBTBMYsifq0CS8J/G8Y/DkMfDcwZX+fV4bM5Dx/GI/mC+j9QSwECFAMKAAAIAAAAACFQAAAAAAAAAAAAAAAACQAAAAAAAAAAABAA7UEAAAAATUVUQS1JTkYvUEsBAhQDFAAACAgAAAAhULJ/Au4bAAAAGQAAABQAAAAAAAAAAAAAAKSBJwAAAE1FVEEtSU5GL01BTklGRVNULk1GUEsBAhQDCgAACAAAAAAhUAAAAAAAAAAAAAAAAAYAAAAAAAAAAAAQAO1BdAAAAGNkazhzL1BLAQIUAwoAAAgAAAAAIVAAAAAAAAAAAAAAAAAVAAAAAAAAAAAAEADtQZgAAABjZGs4cy9zaGFyZGluZ3NwaGVyZS9QSwECFAMUAAAICAAAACFQXA4ax0gNAAA+HAAAJAAAAAAAAAAAAAAApIHLAAAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvQWRtaXNzaW9uLmNsYXNzUEsBAhQDFAAACAgAAAAhUNRFToudBAAAyggAACUAAAAAAAAAAAAAAKSBVQ4AAGNkazhzL3NoYXJkaW5nc3BoZXJlL0dlbmVyYXRpb24uY2xhc3NQSwECFAMUAAAICAAAACFQSmaX/owLAAB8GAAAIwAAAAAAAAAAAAAApIE1EwAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvTGF1bmNoZXIuY2xhc3NQSwECFAMUAAAICAAAACFQNX1vyIECAABxBAAAIAAAAAAAAAAAAAAApIECHwAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvTGVhc2UuY2xhc3NQSwECFAMUAAAICAAAACFQpjQ7Zq0OAABQHgAAIQAAAAAAAAAAAAAApIHBIQAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvTGVkZ2VyLmNsYXNzUEsBAhQDFAAACAgAAAAhUMRXpfebCgAANBUAACUAAAAAAAAAAAAAAKSBrTAAAGNkazhzL3NoYXJkaW5nc3BoZXJlL1Byb3h5RmlsZXMuY2xhc3NQSwECFAMUAAAICAAAACFQnWl64DsKAADGFwAAIwAAAAAAAAAAAAAApIGLOwAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvUmVnaXN0cnkuY2xhc3NQSwECFAMUAAAICAAAACFQ0X9FYhIKAAAyFAAAIgAAAAAAAAAAAAAApIEHRgAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvVGVuYW5jeS5jbGFzc1BLAQIUAxQAAAgIAAAAIVAX5YTJswEAAH0CAAAhAAAAAAAAAAAAAACkgVlQAABjZGs4cy9zaGFyZGluZ3NwaGVyZS9UaW1pbmcuY2xhc3NQSwECFAMUAAAICAAAACFQ8SP5AxcJAAB5EQAAJgAAAAAAAAAAAAAApIFLUgAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvV29ya2VySWRQaW4uY2xhc3NQSwUGAAAAAA4ADgAaBAAAplsAAAAA
  warm-up.jar: UEsDBAoAAAgAAAAAIVAAAAAAAAAAAAAAAAAJAAAATUVUQS1JTkYvUEsDBBQAAAgIAAAAIVCyfwLuGwAAABkAAAAUAAAATUVUQS1JTkYvTUFOSUZFU1QuTUbzTczLTEstLtENSy0qzszPs1Iw1DPg5eLlAgBQSwMECgAACAAAAAAhUAAAAAAAAAAAAAAAAAYAAABjZGs4cy9QSwMECgAACAAAAAAhUAAAAAAAAAAAAAAAABUAAABjZGs4cy9zaGFyZGluZ3NwaGVyZS9QSwMEFAAACAgAAAAhUIFgOxsXCQAALxEAACcAAABjZGs4cy9zaGFyZGluZ3NwaGVyZS9Qcm94eUNsYXNzZXMuY2xhc3ONV/t7FFcZfodkM8kylDSQQoq1pUK7u2EzWBQxSYGwJJKaBEoCkZDaTnZPNkNmZ5aZWUhwvdcbtlqvlXqvWrwLtSyhWFDrtd613u/+7B+gPo/F98zuJrvJpjXPk50553znu7zfdZ557skrAF6Gf6hYoWBjMjW9w9O9KcNNmXbay04JV+gHXGdmNmEZnie8MOoRUtGgQUWjguZjxglDtww7re+fOCaSvoKGbtM2/Z0K6iLRwyrCCtYERDnftPQe1zVmB0zPD6MJoSYoWKXhOqxWEMoa/pRHjgML1JKwSxJdr6EFaxSoKdOwAiktAwuSh32XynY1olVBd6Ra+bwtfH82HpnITU4KN590MhnHjuZ917C9jOn7xoQlovGO2HjHMcMNYx3Wq2jTcCM2KFi3oIkr0mJGP2D4vnBt6kE+WdMSCuKRpYpEB5a5SBVvUrBannYkJZ4d0ugwbsYtKjZquBUvqYJ0eNbzRUbByrTw6YSscP1ZBbctL7JyqwmbcZuK2zVEJHRaQGA6el+g9yopeVhkDdfwHRoeQ7uKLRri6KhWIWBG93hZyyTut9cSfnTpXpjSt8ogeamC1lp3DkuKbRpD7+XEkwYOGRnqtTZSwxTpl1do2IFXkjRj+El6VsG2SrYJen1YHM8JOylqOGCweImcutCt4k4NO7GrhocHy8xLYrwgjMfCjMEeDXukNfUWo1LFXtq1cPuUmdXHzKzENowEtsqfV2nYh36yEjbNkKzaIpWa9dq5jCD8pmNTr1djQMWglDFUxTnhWDLiSUQGHZFl7lfync+xLplkBzTcjYMKGk1fBL5WcEOVGv2l/a6VGMEhFYc1jEpsWpaS0JYpwxsSM76kPaJhDEcJiM2NxZ4rVoMuFfdQ3hKceonIbBjj2NaI+1gyitkgo3BCQxIpqivslDdq+lPLhM9YIyYVNOlGznfSwtbl3SkNJo7xbtKxfcOUgG1YPkbGVsJCRoWtwUFWwXXVdYeON1KpRdJLVsmASMDV4MkaGEpajidU5MqVLiAdmXKdk7K6hOHjpIYZMHVXkeVwLpt1BWspma+vZD5/g8nRiNcpK64yW4PypZfKl54P1IscFMnZpMVydlB4Ts5NigFhTEejsrrphmVOGBOG7vuWPpJ33LRuZA1G8uKiHiFyU4xMMxlEkJ437UnXoCTTTslCOSWS00HBtO1i+MlXn57OixmRJOpufsq0/TxDMC3yrCMeqV1x0mWc5V0nx1+2C48Xo3o+EObwaDZfViPv8Ye1VyqSMiW7ssiUSJpShSLnKpZkNX6yXY8U+VcR6CX1ojopxjvykdREPmWwvhser2Vdx3eSjqXv1iO7NhKQaeHrNNVy0tF8VvY3fdKVDOzUYmSCnmHYqUoo5iHwfIOK7KZeRSYTkrPkIS/l7DK4x1ITSb3MwKEfGQBZZrQgNFPkLX1ZVD5ipDImvVECQw9s0Dti+WhgVnSRnI5YpLekS8IVMkfz+4RB9PbkTEuCOGyeEsNCdp8oQfGOW3rRVRSUNaVKDIV8R6zPSPKWhC2wKEPzdXkW3Cg1TT1CDV1DGhDEIf2bDghTGUueZV0qJ1LSZhGN6tGorJqv1/AGvDGomva0gk0v0C6DsiUT880a3oK38p5HA4Ii3B/G2/B2Fe/Q8E68izPBAqN+Oi4dVO0ThpUT+ydljeuvLEclCjbgdytQdqt4sFz8KzQpYRbGAwg14iEKj+wyO+Xy/Ro+gA+yUBnZLGF/3ra/lCGlfphSo5LTRzSckR2v0XeKNLJwfVTDx/Bxqu+KrGUkae/eZevWC/S8SoUkjgdkx/uUhk/Lkt5kOc40T3o4fn0Gn1XxOQ2PyRK2oebcN2q4mUOsjGHPd7L9kwP0q9T28xq+gC9yKmHN9vtZLWYk4PUEvF8ef1nDV/BVCvNyE15peqA3+mv29RjOSdvPS5JEoibJ1/GEigsaCrhYboxF62XLGHBksLP5cIAoTktV221VPaniiHwv4UkVlzV8A0+VZrIKKvpi0nGLI8mdNXw9tgzbJeICQVc1fBPfYsRRy72CvY5pkmD6+25OZhOl3RqpGqJcMSmbvl5BxFb6tIJbFrEfcvw+J2enemeSIitLjYrvlhtuQDXAtDPSotd15ZSn4PsafoAf0l1Jw7Jkd6uVJSp+pOCmhaxk4UrmXFfmeoLXZI8iQHv7ewZ6EyPsaoGahu0fltnHZN0/OtSInyu4cfn2Qw3u6jk4zOC6+1DvwSP3HugZ2ceYGTbTtuHnXHLZtKgsdC/1ws4uskk4KTnPDvssiYNGdkRqp+J3bMY1xlLKm4fKU/HHcstmp+3fXwHinxVsrmn/iJkRbD7zpAo6/4+S1r04LLpjO6m9ir9VzQwVXPuWTh0Dz+uQ7hp+3NmFrfR5Pf+fQQPW48dYw/ef8ItvBU5z/dOK9c/40fOLivVarn9ZsT7FTzB+qXH9q2D9LNf8KON7iP8c9Ln3a76dpjyVz3tiF1EXu4ymIxex8gK0WPsFNLesncMNgy0vmsOLH8emAqJD8Svb6+u2h1pDrfWPoj3eGrqjs2HLZWw+0tZwEXoBdxSwvYDOM2iKyZ3d94eUs9eePU8BCn7D3w2ou8avlgYVioqYinUqfqsoQORf1Ov3JJDW/4G67ZnX8CnUBTrbl5E40n4RvYNbCuibw10F7B+KXwKj8gw6+fIahXk73lnfVl/Aa1vuLcA4g5uLC1FA+hG0xJ6AFmxcwvQKjJ699jRZHT+L1qHic2VnfVyen4hfPU/pTRybj3IeHMd9HHP9kglxqP/FWhUJFSPd/8GKPhX+NWJYX7aJB7589dV/88qCUYrM5ZJRG/ik2VgdazlVQP4S3qRgDvefg/wrX/kTn2zHtF9e+Sf3Gvl8uL3l9GU8QD+9p+W9BbyPRjXz0fIh/hTwcAGPSKeVPDkkTb6ETzDwiUsJrMPyLUAr1hna0hYKfPbJM+iaw6Ntobq2UHNHAWcL+FKzLt++1tnQ1lA3h8fnMNeptqkFXBmNt6klDBHqVM9eeyx+jhZ5eBAP4dul53dKgG1D/XPYEfjaImbX+MGiVvhf7gXvsQA0YkZQKzAoxu9fmnsI39ESfNfzRMIXihXwvWrQ/jof8n//H1BLAwQUAAAICAAAACFQ2ObqgyALAAA+FQAAJAAAAGNkazhzL3NoYXJkaW5nc3BoZXJlL1JlaGVhcnNhbC5jbGFzc61XeXwT1xH+niV5F3mBsLYh5sqGhKDDlgtJaWIDxocgDrJMLAE1pE3W8tpWkHaV3ZXBgbRNS6+kTY8cLT1ztKF3IYds4oYcvdM76d30SJumbXrfNCXQeauVDywT/ig/vLt6b97MvG++mXnviZMPHQNwCTvPjwp4BHgl+FDJcM616rDamFH1wcbuvmu1lM1QuS6tp+0NDJ5AcPsciJgjwC+hChLD8lT/7kutRmtINfvT+qCVG9JMrbFHG9JU01IzDEJ/Ws04auTYpOqEbZJ0M1c2T8J8nENWBk3DGB5hYDsFyAznl9W81TT2jrRnVMvSLD8WoIa7XctQG5ipPbhdwCKG85yJvJ3ONKYMPZU3TU23Gzfl7bypJVVrtx8LUcfVLGZY4ao5XbpdzWTUvozm6Fw6DaXkkKmp/SKWM0h7VDPbkM81ZNI6qV0Chas9nyE41buevK47usp5zFddIOFCHgqfZaum7SeMLpKwCgGG+TlCVUvYqq1lyS2L4aJA7CVxctSKCEkIc7WyNqxm8qQiujdnapaVNnQRDQwJwxxsVHNqakg7XVugv29/v2qrfaql7c9x1cHGq/aEGzc2RkKBdpJVU7ZmJjTbatnfbmTyWT05ktOCV0V4iBolvAyrGbwcFYYLy0VqCuqxtGU3V+FiXCLg5RLW4hUM86ZPM4hpsqfahsmwMDB1dac7ThouQ5OAZgnrsJ42PVOEuDmkWnFtr+0weydf0SJhI1rJV90ZrinpnpIPzQLaKRKTww7KfrQhKmETNhM5BjU7quez7YZOEXTCVBsI7pqpiUelU8IVPCr+vnw609/O0eeEjEno4o54SJeAboYFk6s7dVsb1EwRVxJHYtpezeSKEhKS2MYwxxjoKKXc5WfDjlnDMbm7ZhE7KEO3cvaR3V6Guo6u2AQPA4krY8GW7WkrTbCK2MWgEJcitPWMGRm+JGLmdTud1SKcKWRCU7MOXq+S8GpcTWEYMMy4mtUYVs7OjWnOqITXgGlkiyICUtMysjjKLWgSBjBImBCKXZo9ZPQzbCxjY9cMG1OtmtoAh7OxqIHMpynvym/QyGYNPWns1vTiPkUQ41eVlVVtPbLV1PrTKZsysMvo10RkKeCJWIy7bkjI4TpiOrm+Ka1lyPOGl0Cn5KcjTuSyQNTJcyINMyyaRc4pITOYWYb2vFbvlTCC6wn8RLI1Ge2KxpMJhupdM93yYz9uEPAaCa/F6xjOnQ1MIlVaHya8GC4r40aZnCnjGWf/6yW8AQdIXYpgt0ndpYEZMT07bSLeRIlvalljWIuapmHyiqPpmmlxO2/hO3orw5Yy3p6ZV2eyeDOVOIozT2yTarLNk+ztlPOWZp9OkXdQzjtdQMS7GKpoVY9h2HFn7lbav5pKaTmK++3TQl70p42XGF4tboNHxHupL81e8q3rMo2OHZNqfONGvuZ9Et6PD3AbuZymnwUhp1mlbX6IoYL3hNtwp4S7cDex2zaKQqfXWlcb7wMfkfBRXsKFtBXN5uwRAYeowJwW3LhhbzLyen90L98+oeXHvajhyz/BE+CTvAR3lsX+0wRU8egR4RORzc53YkjLZER8lvzal7aVhg3KCvvqC/epykplzQ0rbhBxhIjvLuNdJULNVNX7DRH3Uw5Tjot4kOqOqQ2N9FO3oeCMUhOiePZolpEZph7ORwdH/IjjqISHME4b5H1Z6x7gPW2ar27BJ2cfppA7pDBymmmPiHiEzkuqiMeoZaVU7vFdIr7AEE4Z2chg2h7K90X6ND2r6poVSakDA1pa1+iDAh5pd3+K+BJltK7tcQMl4iv02zIG7O3cH0vEE2Q1q+5NZ/PZRPp6WvB1IqHTr3il+qaEb+Hb1BKJi07LM/Mp6gMWP01N63ql1J8iRLn7JJ4S8F0J38P3GZadUZoygmxQF6JmQTnSTgEv9u5OP36IHwn4sYSf4OlSM3C6fatpqiMWLwxGboRjGwyUycrO8u35SfxMws/xC9o/4dPptPMUFZdV5XSUPSr8snT+dIbjRiKfGiqWvilMbcOzEn7N80Gg/fFW6MczqPHjt/idgOcl/J6fEJaUbeU76Mi5LccDZhu5zoEYsYqf6P8o4U/4c7F9OAlCdA3MbKXc9l8l/A1/Jw0TTZKEl5UPndsCeXl/1o8+/EvCv3Gc0NWuy6sZ67RzeAmYnVz+KV4+/yvhMZxwzkNl+X2SIZSIxqLtSUWtV/qUTT3dXYqt7Lg82hNVVGW9slppjXfQxHplVd8qkciPrCtvR2hFe/e2eDIQCiqtCUUvrb6iuzOu5JXuOJehlXl6FjXakT6F5gIt9UpLUNnc071tq9LW64h193REe/gPXemIJtqVWGdXZ1JZLbIKOsJ2xhPRniQtTXaT/gB3Nahsb41tiyaUwOp67ltQZF66Hm3b2kGdkoQS0aTjdsuUzbQIrLLE+dluHAxzO2iDm0nL1d3xGB29WCeNlc6WTop66Cbn4VVjZgHdGdxOpaGd2gMtogNbaneXmksWFfsnKGgJjG5g1ZOrJ2YEXC+wajokTLm/FLmQHta6c/wkTVKT4ozuYivLbihJhx4jb0+IUnVMpAd1lV/DnH76fzmprgttaBZYHTWIl6o8DM0zjgh89VlmNqNb4JIzpAil3rpUxr04b5rtsDBb1NeVyY4NzXSPEim3GfPBi8X8KEaBX8wEJtLYHPquYH7I/GJO3zK/VtPbT38+VkUSfHQJv+3Te35oFCwUfhBCaOmDmHsE/B/jyUlKuODNZMJHb20cC3pDD0AYRXVsHAt7w6M4t2scS3rr5WWjOK+AFSEaWkkicw+icgzBsFxfQOQo1jDEG47iUoaDWEQfhMOjaGvy1nkL6Nhx6NRzY7icJLc8ivhhbpzNpWcNPC9itYAFAhaeQJWAy16g+/Y8mvGSxHzyni7CRRfZStojX/N8KCxvHUVPF7230ztO71fSu8kr7xzDVfI13ofR1uuR+xIF9Df55CEabKqUr+VzmQJ0VoDZJNyHPU1inXhs7RzPWn+tv3bO3bi1Tqz1r2mqaiAFFb2eusriu9796WPuRxUp3pcYw42lvyapTpLf6KHZMbx5B33f5H7Lb3OXCAl35pbSzDtLH+92RbzFgRsdyQN+duhU5sgETkFUnEIPB0h0wGor/d/vPCsEtoAx4DjucMCrJMhkVkPw0R2RagWP8BBB6qV3PDyO23pHcYf8ngIOUkQOyh+kRwEfpjDyCN7DI6iM495eV5DTwRUlqVF87JEGz1F8vILHdzKURMoTaBdwcckD3Mtq2EKHpouIlmHHK+7JXfTFPbld/hTFZEtIvmVqxEIuDkVY5M9wsGPyYZJ0J7rC8n0l8B6oLIYo0etliV4f4+DFG+RCcTHRc8yBs0H+nK+o7hhJeieHHy0perwUPSc1poHo5zd213WVvghnbJQ/z+n0RVrVRj4zvpr8pL18uaTxq0UfSsbkr5UsHIJ3yxFHSzM20LG1CB8F8TUC/zXV9E38luPGbw8lskDvreFj65eGj3mvuQfrQgV8I95wbK3Xs9ZX66v13o0LGmp9a5oq6yoL+M7SOzGvrjK8dAw/KOCnhw/4iFNPH6ig5+PjeKaXFv9qFM89MhHBWvhOkLGTqBbYuYwpx+F7gWpJKRtlN5iLyS26FLmIZFy3YmP4DWn8QwF/me5Rw6RH/wgX8M+DqOXf/6k/dieq6ipDRKt9Rd+e5F6Fp7k0D56TkAW2hLHQcdcXF5xzWql8tbpeLABzEPWRCy8cnghhsYiIbBkPmyMYcpgHLBceRh/x4UXig3yKqFPNiECV1cyTuB973Probnj5/wBQSwMEFAAACAgAAAAhUDQ6MmqFBgAAFgwAACEAAABjZGs4cy9zaGFyZGluZ3NwaGVyZS9XYXJtVXAuY2xhc3OFVvl/G9UR/z5L8sryOoeSEJIA2QAJlhJHkCYUrHAEJxAZ2aK2YuMECC/Ss73xanezhx233Dc9OcIR7qOQtkAhTisbDOFom3L9K/zAT/xE6byVfMUL7Ocjvd23M/NmvvOdmf3yfx+cBrAdXyfQgIiCqIoYGhmWHeajPGNwcyhTOHRYlDyGxp26qXtXM0RaU31NiKNJQUJFM9QF4r3jricqJGX5pLQqH7zRrcxNjm56vZ4jeCWrYAnD6nk6Hr0cus7XjbJwEmhBJI7lDE1j3Km0+Xa7JvdWqFiJVeQHt21hlhnaWvNnm8imFm3VrWbjWE26Q45ljY4nsAZrFaxTcR7OX+h9oEOC4ojPDZcCmH9IDYpsan8C66Ep2KDiQlzEsK5UHrnCzbjD3CmTumsPC0dk+sn7fTZD3BHDgjuuYLgkxOX9i33Oyng3qtiES0jds2a8WtkaKptCWsFmFVvQxrAiBHAGxZZPhnlWQDOo9SWQwaUKLlOxDb+YQcT3dCOzy3H4OAHRXLLs8cJgD6lRIOnWA4txyeVSIbsJ7MDlCn6p4gpcybB0TqDD4C5ZVgYtp5tXyOrGn8looECZzDJEK1w3FVxFAR8Iw2QHrlFxLXYRi4aE1yW8YYsoc23IAQcWHTD/SEcMGhRFpmaBDHdgt4I9Kq7HDQzn/pggMUg3R60RCurKEAaFwJRavKUgx7B58RE5slzinm6ZRe5QdHuOloQtHxPYixtV5NFFtKEXHdyXrFu9gDbFYcca44cMQcEUcJOCX6nokTW/IkSG8mXXeMRLI0WHl0SCKr+oYh/6KAniqE5FHm3NpfoU3Mywfo43Jcss+Y4jTC9zve/5jihyd0TBfoYLQqulp1Yk3EhgALfINnQrwzmh9UJs7cdBKXI7w4V1kbMP7eCGEUQpXTu0oMgpOsHLcVCWlHqLSYBjUFqkKkvNP7THN83ATHjVcOgqDmOEaOYKbzcXFcuUgOyvvayoMCW0MdfjjhdD7WpoovbhqHBB4Kn5XFeueLArl8/nehlYZxNGMabgqIpx/Jrh/NDoinpF7DMl+GpNc09HoXs36a8PR2NGPiuhu0PFnbiLWjRRhGF7a+fP6IRS8x6G5XPbOdMTQ7J33437VNyPB4iARJs+bvgimBi5OB6SrZCbmjcstDgeIcJptmyLjsbNsmZYvCzKQaf/rez0v2M4j3j1E/38DxS8VpIVK1xNNzXZlP+k4jE8ztAiDG67otylG4buBh50StNPStPHpOnOnzL9NGloFVfBs9SzQ8HZc1SUfFlzs8Wn4DnqYD+KJI3DeXVawI1xvMiwZIiPCs23NT7oERBxvEw26OQtmmsFQA3qjutpR3zhjGsVPq4dEpprWGNyJBawUQ6y11S8jj8TlR1hG1Sgsmo6OkIHxXFEJLtOqPiLpFZz967uQp05sqz/puItCV7c5KYlfZY8fUfF3yVPY73FXT3FBKm/p+IkJoLBNANvlODsjOMfDBuC4t66sLi3jgWjsCZdrwL/0gSm8L6CD1RM40OCYs7hvCWnnUL0rN2FzYUF+ZNiWWnvtIqPZQhNBu3U2RftsMoBKiGDIkVdrCVobl3cLtY6XmI2T0SA/zBsmtcNah1YHxUFWzj8rPz/l3rbwpJwHN/2RHmezBcL+uzsCzrV9Sw7N5jnHrkQ31kygq8tXEYpaJA9A2tlHuhurewbtDbSHn2rgeETelpOK6M1lp4EOxkg3IQsPiUh+fq+QBw4OAFlGi0Dk1iaXFZFMh3ZljwnHd1WxblTuIA2qri4itZ0Y/r0FLbm07FtU9iebI9+hB0DkeTO3iquZvTQMBDZTPfX9Z/A0vzmKjqr6I5Oofck+bCJiNlDg4jhs8CJhu/Qo2BvM/5Vd/rfOIOE/HCq+/YN7TbS+tY0+gemMTCQXjeJA5O4rWsafGBLsjQJ0d0WrWK4rQpjy0pYEziiT8Cv4jef4O4q7r08OhPTgzIm+iUfpr9VpPNo8vd0N4U/VvFE8qlagO+1R9dE22NrYlU8fwYtwdoeO/HDtzNWXphTeYlupcAryxLLtCperVsg1zdiGDqeqa/H6/FqiPxAj1EFa5iCfoWGAK2ff48Y/SsoLA9giJL0Gaq4LwNAJAittCevFXQuhXfsJTRP4zh588bHMps14xGw5Kz+cQKRel09/2tRq6slE3hzCn+dwNuiinffCfbi+GqWJxvIiLxWkdApvJ08tRL/nMJkFR+dwpEab/B/UEsBAhQDCgAACAAAAAAhUAAAAAAAAAAAAAAAAAkAAAAAAAAAAAAQAO1BAAAAAE1FVEEtSU5GL1BLAQIUAxQAAAgIAAAAIVCyfwLuGwAAABkAAAAUAAAAAAAAAAAAAACkgScAAABNRVRBLUlORi9NQU5JRkVTVC5NRlBLAQIUAwoAAAgAAAAAIVAAAAAAAAAAAAAAAAAGAAAAAAAAAAAAEADtQXQAAABjZGs4cy9QSwECFAMKAAAIAAAAACFQAAAAAAAAAAAAAAAAFQAAAAAAAAAAABAA7UGYAAAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvUEsBAhQDFAAACAgAAAAhUIFgOxsXCQAALxEAACcAAAAAAAAAAAAAAKSBywAAAGNkazhzL3NoYXJkaW5nc3BoZXJlL1Byb3h5Q2xhc3Nlcy5jbGFzc1BLAQIUAxQAAAgIAAAAIVDY5uqDIAsAAD4VAAAkAAAAAAAAAAAAAACkgScKAABjZGs4cy9zaGFyZGluZ3NwaGVyZS9SZWhlYXJzYWwuY2xhc3NQSwECFAMUAAAICAAAACFQNDoyaoUGAAAWDAAAIQAAAAAAAAAAAAAApIGJFQAAY2RrOHMvc2hhcmRpbmdzcGhlcmUvV2FybVVwLmNsYXNzUEsFBgAAAAAHAAcA5gEAAE0cAAAAAA==
data:
  database-orders.yaml: |
    databaseName: "orders"
    dataSources:
      ds_0:
        url: "jdbc:mysql://orders-db-0:3306/orders"
        username: "orders"
        password: "<<secret:orders-db/password>>"
        maxPoolSize: 20
        minPoolSize: 1
      ds_1:
        url: "jdbc:mysql://orders-db-1:3306/orders"
        username: "orders"
        password: "<<secret:orders-db/password>>"
        maxPoolSize: 20
        minPoolSize: 1
    rules:
      - !SHARDING
        tables:
          orders:
            actualDataNodes: "ds_${0..1}.orders_${0..3}"
            databaseStrategy:
              standard:
                shardingColumn: "user_id"
                shardingAlgorithmName: "orders_database_inline"
            tableStrategy:
              standard:
                shardingColumn: "user_id"
                shardingAlgorithmName: "orders_table_inline"
            keyGenerateStrategy:
              column: "order_id"
              keyGeneratorName: "orders_snowflake"
        shardingAlgorithms:
          orders_database_inline:
            type: "INLINE"
            props:
              algorithm-expression: "ds_${user_id % 2}"
          orders_table_inline:
            type: "INLINE"
            props:
              algorithm-expression: "orders_${user_id.intdiv(2) % 4}"
        keyGenerators:
          orders_snowflake:
            type: "SNOWFLAKE"
      - !SINGLE
        tables:
          - "*.*"
  drain.sh: |
    printf -v port %04X "$1"
    sleep "$2"
    deadline=$((SECONDS + $3))
    while ((SECONDS < deadline)) && grep -qsE "^ *[0-9]+: [0-9A-F]+:$port [0-9A-F:]+ 01 " /proc/net/tcp /proc/net/tcp6; do
      sleep 0.5
    done
  fetch-maven.sh: |
    set -euo pipefail
    here=${0%/*}
    fail() {
      echo "cdk8s-shardingsphere: $*" >&2
      exit 1
    }
    export MAVEN_OPTS='-Duser.home=/tmp -XX:TieredStopAtLevel=1'
    if [[ -d $here/../certificates ]]; then
      (source "$here/step-certificates.sh")
      MAVEN_OPTS+=' -Djavax.net.ssl.trustStore=/tmp/truststore -Djavax.net.ssl.trustStorePassword=changeit'
    fi
    repository=$(mktemp -d)
    trap 'rm -rf "$repository"' EXIT
    cd "$repository"
    cp "$here/fetch-maven.xml" pom.xml
    while (($# > 0)); do
      IFS=: read -r group artifact version <<<"$1"
      mvn --batch-mode --quiet "-Dmaven.repo.local=$repository" "-Dg=$group" "-Da=$artifact" "-Dv=$version" validate ||
        fail "could not download $1. Check the coordinates, and that this pod may reach Maven's repository, or set mavenRepository."
      jar=${group//.//}/$artifact/$version/$artifact-$version.jar
      actual=$(sha256sum <"$jar")
      [[ ${actual%% *} == "$2" ]] ||
        fail "$1 has the SHA-256 ${actual%% *}, not the pinned $2. The download is corrupt, or the pin is wrong."
      mv "$jar" "$here/../jars/$3"
      shift 3
    done
  fetch-maven.xml: |
    <!-- Maven resolves an extension's dependencies by itself, with no plug-in to download first. The extension is a jar with no parent. -->
    <project>
      <modelVersion>4.0.0</modelVersion>
      <groupId>local</groupId><artifactId>fetch</artifactId><version>0</version><packaging>pom</packaging>
      <build><plugins><plugin>
        <groupId>javax.inject</groupId><artifactId>javax.inject</artifactId><version>1</version><extensions>true</extensions>
        <dependencies><dependency>
          <groupId>${g}</groupId><artifactId>${a}</artifactId><version>${v}</version>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency></dependencies>
      </plugin></plugins></build>
    </project>
  global.yaml: |
    mode:
      type: "Cluster"
      repository:
        type: "ZooKeeper"
        props:
          namespace: "orders.orders"
          server-lists: "orders-zookeeper-0.orders-zookeeper-headless.orders.svc:2181,orders-zookeeper-1.orders-zookeeper-headless.orders.svc:2181,orders-zookeeper-2.orders-zookeeper-headless.orders.svc:2181"
          retryIntervalMilliseconds: 5000
          maxRetries: 24
          timeToLiveSeconds: 40
          operationTimeoutMilliseconds: 5000
          digest: "<<secret:orders-zookeeper/digest>>"
    authority:
      users:
        - user: "app@%"
          password: "<<secret:orders-proxy/app>>"
      privilege:
        type: "ALL_PERMITTED"
    props:
      proxy-frontend-database-protocol-type: "MySQL"
  logback.xml: |
    <configuration>
      <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
        <encoder><pattern>[%-5level] %d{yyyy-MM-dd HH:mm:ss.SSS} [%thread] %logger{36} - %msg%n</pattern></encoder>
      </appender>
      <appender name="sql" class="ch.qos.logback.core.ConsoleAppender">
        <encoder><pattern>[%-5level] %d{yyyy-MM-dd HH:mm:ss.SSS} [%thread] [%X{database}] [%X{user}] [%X{host}] %logger{36} - %msg%n</pattern></encoder>
      </appender>
      <logger name="ShardingSphere-SQL" level="INFO" additivity="false"><appender-ref ref="sql"/></logger>
      <logger name="com.zaxxer.hikari" level="ERROR"/>
      <logger name="com.atomikos" level="ERROR"/>
      <logger name="io.netty" level="ERROR"/>
      <root level="INFO"><appender-ref ref="console"/></root>
    </configuration>
  start.sh: |
    set -euo pipefail
    shopt -s nullglob
    readonly here=${0%/*}
    fail() {
      echo "cdk8s-shardingsphere: $*" >&2
      exit 1
    }
    for step in "$here"/step-*.sh; do
      (source "$step")
    done
    exec "$@"
  step-secrets.sh: |
    LC_ALL=C.UTF-8
    printf -v probe '\303\251'
    ((${#probe} == 1)) || fail "this image lacks the C.UTF-8 locale, which reading secrets needs. Use an image that has it."
    declare -A escaped
    escape() {
      local file=$here/../secrets/$1 what="key \"${1#*/}\" of Secret \"${1%/*}\"" value code decoded text='' i
      [[ -r $file ]] || fail "$what is missing. Create it in this namespace."
      if LC_ALL=C IFS= read -r -d '' value <"$file"; then fail "$what holds a NUL byte. Store text in it."; fi
      [[ -n $value ]] || fail "$what is empty, and the proxy takes an empty password to mean any password. Give it a value."
      [[ $value != *$'\n' ]] || echo "cdk8s-shardingsphere: warning: $what ends in a newline, which counts as part of it." >&2
      for ((i = 0; i < ${#value}; i++)); do
        printf -v code '\\U%08X' "'${value:i:1}"
        text+=$code
      done
      printf -v decoded %b "$text"
      [[ $decoded == "$value" ]] || fail "$what is not valid UTF-8. Store text in it."
      escaped[$1]=$text
    }
    umask 077
    for source in "$here"/*.yaml; do
      while IFS= read -r line || [[ -n $line ]]; do
        while [[ $line == *'<<secret:'*'>>'* ]]; do
          rest=${line#*'<<secret:'}
          reference=${rest%%'>>'*}
          [[ -n ${escaped[$reference]-} ]] || escape "$reference"
          line=${line%%'<<secret:'*}${escaped[$reference]}${rest#*'>>'}
        done
        printf '%s\n' "$line"
      done <"$source" >"conf/${source##*/}"
    done
immutable: true
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    cdk8s-shardingsphere/config-owner: git
    cdk8s-shardingsphere/format: "1"
    cdk8s-shardingsphere/version: 5.5.2
  name: orders
  namespace: orders
spec:
  minReadySeconds: 0
  progressDeadlineSeconds: 600
  selector:
    matchLabels:
      apps: orders
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        cdk8s-shardingsphere/secret-revisions: orders-db/password=1
      labels:
        apps: orders
    spec:
      automountServiceAccountToken: false
      containers:
        - args:
            - java
            - -XX:MaxRAMPercentage=50.0
            - -XX:+ExitOnOutOfMemoryError
            - -Dfile.encoding=UTF-8
            - -Duser.home=/tmp
            - -cp
            - /opt/shardingsphere-proxy/conf:/opt/cdk8s-shardingsphere/files:/opt/shardingsphere-proxy/lib/*:/opt/shardingsphere-proxy/ext-lib/*:/opt/cdk8s-shardingsphere/files/launcher.jar:/opt/cdk8s-shardingsphere/files/warm-up.jar:/opt/cdk8s-shardingsphere/jars/*
            - cdk8s.shardingsphere.WarmUp
            - MySQL
            - groovy
            - cdk8s.shardingsphere.Launcher
            - "3307"
            - /opt/shardingsphere-proxy/conf
          command:
            - bash
            - /opt/cdk8s-shardingsphere/files/start.sh
          env:
            - name: PORT
              value: "3307"
            - name: PROXY_POD_UID
              valueFrom:
                fieldRef:
                  fieldPath: metadata.uid
          image: apache/shardingsphere-proxy:5.5.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - bash
                  - /opt/cdk8s-shardingsphere/files/drain.sh
                  - "3307"
                  - "5"
                  - "60"
          livenessProbe:
            failureThreshold: 6
            periodSeconds: 10
            tcpSocket:
              port: 3307
            timeoutSeconds: 5
          name: proxy
          ports:
            - containerPort: 3307
              name: proxy-port
              protocol: TCP
          readinessProbe:
            failureThreshold: 3
            periodSeconds: 5
            tcpSocket:
              port: 3307
            timeoutSeconds: 3
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            privileged: false
            readOnlyRootFilesystem: true
            runAsNonRoot: true
          startupProbe:
            failureThreshold: 300
            periodSeconds: 1
            tcpSocket:
              port: 3307
            timeoutSeconds: 1
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /opt/cdk8s-shardingsphere/files
              name: files
              readOnly: true
            - mountPath: /opt/shardingsphere-proxy/logs
              name: logs
            - mountPath: /tmp
              name: tmp
            - mountPath: /opt/cdk8s-shardingsphere/secrets
              name: secrets
              readOnly: true
            - mountPath: /opt/shardingsphere-proxy/conf
              name: conf
            - mountPath: /opt/cdk8s-shardingsphere/jars
              name: jars
              readOnly: true
          workingDir: /opt/shardingsphere-proxy
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostNetwork: false
      initContainers:
        - args:
            - com.mysql:mysql-connector-j:8.4.0
            - d77962877d010777cff997015da90ee689f0f4bb76848340e1488f2b83332af5
            - mysql-connector-j-8.4.0.jar
          command:
            - bash
            - /opt/cdk8s-shardingsphere/files/fetch-maven.sh
          env:
            - name: MAVEN_CONFIG
              value: ""
          image: maven:3.9.9-eclipse-temurin-17
          imagePullPolicy: IfNotPresent
          name: fetch-maven-jars
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /opt/cdk8s-shardingsphere/files
              name: files
              readOnly: true
            - mountPath: /opt/cdk8s-shardingsphere/jars
              name: jars
            - mountPath: /tmp
              name: tmp
      restartPolicy: Always
      securityContext:
        fsGroup: 10001
        fsGroupChangePolicy: Always
        runAsGroup: 10001
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile:
          type: RuntimeDefault
      setHostnameAsFQDN: false
      terminationGracePeriodSeconds: 80
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              apps: orders
          maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
        - labelSelector:
            matchLabels:
              apps: orders
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
      volumes:
        - configMap:
            name: orders-ed7d00a18e
          name: files
        - emptyDir: {}
          name: logs
        - emptyDir: {}
          name: tmp
        - name: secrets
          projected:
            defaultMode: 288
            sources:
              - secret:
                  items:
                    - key: password
                      path: orders-db/password
                  name: orders-db
              - secret:
                  items:
                    - key: app
                      path: orders-proxy/app
                  name: orders-proxy
              - secret:
                  items:
                    - key: digest
                      path: orders-zookeeper/digest
                  name: orders-zookeeper
        - emptyDir:
            medium: Memory
          name: conf
        - emptyDir: {}
          name: jars
---
apiVersion: v1
kind: Service
metadata:
  name: orders
  namespace: orders
spec:
  ports:
    - appProtocol: tcp
      name: proxy-port
      port: 3307
      protocol: TCP
      targetPort: 3307
  selector:
    apps: orders
  type: ClusterIP
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: orders
  namespace: orders
spec:
  behavior:
    scaleDown:
      policies:
        - periodSeconds: 30
          type: Pods
          value: 1
      selectPolicy: Max
      stabilizationWindowSeconds: 300
    scaleUp:
      selectPolicy: Max
      stabilizationWindowSeconds: 60
  maxReplicas: 10
  metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 70
          type: Utilization
      type: Resource
  minReplicas: 2
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: orders
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: orders
  namespace: orders
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      apps: orders
